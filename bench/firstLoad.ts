import type { Row } from './measure';
import { withPage } from './page/browser';
import { firstLoad } from './page/firstLoad';

export const run = (): Promise<Row[]> => withPage(firstLoad);

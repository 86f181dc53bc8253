import { checkLesson } from '../../src/workers/lessonCheck';
import { loadNetwork } from '../../src/workers/loadNetwork';
import { createHost } from '../networks/host';
import { createLocalPool } from '../support/localPool';

const host = createHost();
const instruments = {
  pool: createLocalPool(),
  load: ({ network, settings }) => loadNetwork(host, network, settings.seed),
};

export const faultsOf = (lesson) => checkLesson(instruments, lesson);

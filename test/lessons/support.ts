import { checkLesson } from '../../src/workers/jobs/lessonCheck';
import { loadNetwork } from '../../src/workers/jobs/loadNetwork';
import { createHost } from '../networks/host';
import { createLocalPool } from '../support/localPool';

const host = createHost();
export const instruments = {
  pool: createLocalPool(),
  load: ({ network, settings }) => loadNetwork(host, network, settings.seed),
};

export const faultsOf = (lesson) => checkLesson(instruments, lesson);

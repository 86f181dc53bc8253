import { parentPort } from 'node:worker_threads';
import { expose } from 'comlink';
import nodeEndpoint from 'comlink/dist/esm/node-adapter';
import { createEndpoint } from './endpoint';

if (parentPort) expose(createEndpoint(), nodeEndpoint(parentPort));

import { parentPort } from 'node:worker_threads';
import { expose } from 'comlink';
import nodeEndpoint from 'comlink/dist/umd/node-adapter.js';
import { createEndpoint } from './endpoint';

if (parentPort) expose(createEndpoint(), nodeEndpoint(parentPort));

// The thread that builds an index, and ends.

import { parentPort, workerData } from 'node:worker_threads';
import { buildIndex } from './build.ts';

const index = buildIndex(workerData);
const { vocabulary, postings } = index;

const buffers = [...Object.values(vocabulary), ...Object.values(postings)].map(({ buffer }) => buffer);
parentPort?.postMessage(index, buffers);

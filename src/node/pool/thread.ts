// One more critic, in a thread of its own. It answers steps in the order that they came.
import { parentPort, workerData } from 'node:worker_threads';
import type { Frame, LoadOptions, Step } from '../../core/types.js';
import { loadPairedCritic } from './paired-critic.js';

const critic = await loadPairedCritic(workerData as LoadOptions);
let answered = Promise.resolve();
// A failure ends the thread, and the pool gives its steps to the main critic, which can name the cause.
parentPort?.on('message', (step: Step<Frame>) => {
  answered = Promise.all([critic.score(step), answered]).then(([verdict]) => parentPort?.postMessage(verdict));
});
parentPort?.postMessage('ready');

// One more critic, in a thread of its own. It answers steps in the order that they came.
import { parentPort, workerData } from 'node:worker_threads';
import type { Frame, LoadOptions, Step } from '../../core/types.js';
import { loadCritic } from '../load-critic.js';

const critic = await loadCritic(workerData as LoadOptions);
// A failure ends the thread, and the pool gives its steps to the main critic, which can name the cause.
parentPort?.on('message', (step: Step<Frame>) => void critic.score(step).then((v) => parentPort?.postMessage(v)));
parentPort?.postMessage('ready');

// The encoders of one critic, in a thread of their own. It answers runs in the order that they came.
import { parentPort } from 'node:worker_threads';
import { IN_THIS_THREAD, type Encoders } from '../../model/encoders/encoders.js';

export type Request = { kind: keyof Encoders; graph: Uint8Array } | { network: number; given: unknown[] };

const networks: ((...given: never[]) => Promise<Float32Array>)[] = [];

// A failure ends the thread. The critic then runs the same graph itself, and can name the cause.
parentPort?.on('message', (request: Request) => {
  if ('graph' in request) networks.push(IN_THIS_THREAD[request.kind](request.graph));
  else {
    void networks[request.network](...(request.given as never[])).then((answer) =>
      parentPort?.postMessage(answer, [answer.buffer as ArrayBuffer]),
    );
  }
});

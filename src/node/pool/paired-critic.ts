import { checkLoadOptions } from '../../core/input.js';
import { checkStep } from '../../core/step.js';
import type { Critic, Frame, LoadOptions } from '../../core/types.js';
import { IN_THIS_THREAD, type Encoders } from '../../model/encoders/encoders.js';
import { failed, openWasmEngine } from '../wasm-engine.js';
import { AnsweringThread } from './answering.js';
import type { Request } from './encoder-thread.js';

type Run<Given extends unknown[]> = (...given: Given) => Promise<Float32Array>;

function encodersIn(thread: AnsweringThread<Request, Float32Array>): Encoders {
  let opened = 0;
  const remotely =
    <Given extends unknown[]>(kind: keyof Encoders, openHere: (graph: Uint8Array) => Run<Given>) =>
    (graph: Uint8Array): Run<Given> => {
      const network = opened++;
      let here: Run<Given> | undefined;
      thread.tell({ kind, graph });
      return async (...given) => (await thread.ask({ network, given })) ?? (here ??= openHere(graph))(...given);
    };
  return {
    convolutions: remotely('convolutions', IN_THIS_THREAD.convolutions),
    text: remotely('text', IN_THIS_THREAD.text),
  };
}

/**
 * A critic on two threads, for calls that overlap. The second runs the encoders, which are about half of the work and
 * need neither a runtime nor the pixels, so it adds little memory.
 */
export async function loadPairedCritic(options: LoadOptions): Promise<Critic<Frame>> {
  const checked = checkLoadOptions({ ...options, threads: 1 });
  const thread = new AnsweringThread<Request, Float32Array>(new URL('./encoder-thread.js', import.meta.url));
  const engine = await openWasmEngine(checked, encodersIn(thread)).catch(async (error: unknown) => {
    await thread.close();
    throw error;
  });
  const underWay = new Set<Promise<unknown>>();
  return {
    backend: 'wasm',
    threshold: checked.threshold,
    async score(step) {
      const judging = engine.judge(checkStep(step)).catch(failed);
      underWay.add(judging);
      return judging.finally(() => underWay.delete(judging));
    },
    async close() {
      await Promise.allSettled(underWay);
      await Promise.all([thread.close(), engine.close()]);
    },
  };
}

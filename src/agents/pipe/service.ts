import { CriticError } from '../../core/errors.js';
import { isRecord } from '../../core/input.js';
import type { Critic, Frame, LoadOptions, Step, Verdict } from '../../core/types.js';
import type { StepResult } from '../../core/watch/watcher.js';
import { loadCritic } from '../../node/load-critic.js';
import type { Picture } from '../../node/pictures.js';
import { watchBrowser, type BrowserAction, type BrowserOptions, type BrowserWatcher } from '../cdp/watch-browser.js';
import { verdictText } from '../verdict-text.js';

/** A step whose action the client performs between two requests. */
interface OpenStep {
  result: Promise<StepResult<void, Frame>>;
  stop: AbortController;
  resume(): void;
}

const withText = (verdict: Verdict): Verdict & { text: string } => ({ ...verdict, text: verdictText(verdict) });

/** Bytes travel as `{ base64 }`. */
function revive(value: unknown): unknown {
  if (!isRecord(value)) return value;
  return typeof value.base64 === 'string'
    ? Buffer.from(value.base64, 'base64')
    : { ...value, data: revive(value.data) };
}

/** What a client in another language may ask. It numbers its watchers and steps, so it can end one that it gave up on. */
export function createService(): Record<string, (params: never) => Promise<unknown>> {
  let critic: Critic<Picture>;
  const watchers = new Map<number, Promise<BrowserWatcher>>();
  const steps = new Map<number, OpenStep>();

  async function detach({ watcher }: { watcher: number }): Promise<void> {
    const attaching = watchers.get(watcher);
    watchers.delete(watcher);
    await (await attaching?.catch(() => undefined))?.close();
  }

  return {
    detach,

    async load(options: LoadOptions) {
      critic = await loadCritic({ ...options, backend: 'wasm' });
      return { backend: critic.backend, threshold: critic.threshold };
    },

    async score({ before, after, ...rest }: Step<unknown>) {
      return withText(await critic.score({ ...rest, before: revive(before), after: revive(after) } as Step<Picture>));
    },

    async attach({ watcher, address }: { watcher: number; address: string }) {
      watchers.set(watcher, watchBrowser(critic, address));
      await watchers.get(watcher);
    },

    /** Answers once the before frame is taken. */
    begin(params: { watcher: number; step: number; action: BrowserAction; options: BrowserOptions }) {
      const abandoned = [...steps.values()].filter(({ stop }) => stop.signal.aborted).map(({ result }) => result);
      return new Promise<void>((ready, fail) => {
        const stop = new AbortController();
        let resume = (): void => {};
        const performed = new Promise<void>((resolve) => (resume = resolve));
        const run = async (): OpenStep['result'] => {
          const [watcher] = await Promise.all([watchers.get(params.watcher), Promise.allSettled(abandoned)]);
          if (!watcher) throw new CriticError('closed', 'The watcher is closed.');
          const perform = (): Promise<void> => {
            ready();
            return performed;
          };
          return watcher.step(params.action, perform, { ...params.options, signal: stop.signal });
        };
        const result = run();
        result.catch(fail);
        steps.set(params.step, { result, stop, resume });
      });
    },

    async finish({ step }: { step: number }) {
      const { result, resume } = steps.get(step)!;
      resume();
      const { verdict, pixels, action, settled, mayHaveLanded, mayHaveSubmitted, state } = await result;
      steps.delete(step);
      const facts = { action, settled, mayHaveLanded, mayHaveSubmitted, state };
      return { verdict: withText(verdict), pixels: withText(pixels), ...facts };
    },

    async abandon({ step }: { step: number }) {
      const open = steps.get(step);
      open?.stop.abort();
      await open?.result.catch(() => {});
      steps.delete(step);
    },

    async close() {
      await Promise.all([...watchers.keys()].map((watcher) => detach({ watcher })));
    },
  };
}

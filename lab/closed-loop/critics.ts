import { setTimeout as sleep } from 'node:timers/promises';
import pixelmatch from 'pixelmatch';
import { PageCamera } from '../../src/agents/playwright/camera.js';
import { watchPage } from '../../src/agents/playwright.js';
import type { Action, Critic, Frame, Outcome, Verdict } from '../../src/core/types.js';
import { TIMING } from './protocol.js';
import type { World } from './world.js';

export const CRITICS = ['none', 'pixelmatch', 'dom-diff', 'viscritic', 'oracle'] as const;
export type CriticName = (typeof CRITICS)[number];

interface Judged {
  verdict: Pick<Verdict, 'ok' | 'outcome' | 'sure' | 'reason'>;
  value: unknown;
  action: Action;
  mayHaveLanded: boolean;
}

export interface StepJudge {
  step(action: Action, perform: () => unknown, options?: { onTimeout?: () => boolean }): Promise<Judged>;
}

/** A baseline is always sure, and takes its own no-op as leave to retry. */
function judging(decide: (perform: () => unknown, onTimeout?: () => boolean) => Promise<Outcome>): StepJudge {
  return {
    async step(action, perform, options) {
      const outcome = await decide(perform, options?.onTimeout);
      const verdict = { ok: outcome === 'success', outcome, sure: true, reason: '' };
      return { verdict, action, value: undefined, mayHaveLanded: outcome !== 'no-op' };
    },
  };
}

function diffing<State>(look: () => Promise<State>, differ: (before: State, after: State) => boolean): StepJudge {
  return judging(async (perform) => {
    const before = await look();
    await perform();
    await sleep(TIMING.quietMs);
    return differ(before, await look()) ? 'success' : 'no-op';
  });
}

export function judgeOf(name: CriticName, world: World, critic: Critic<Frame>): StepJudge {
  switch (name) {
    case 'none':
      return judging(async (perform) => {
        await perform();
        return 'success';
      });
    case 'pixelmatch': {
      const camera = new PageCamera(world.page);
      return diffing(
        () => camera.grab(),
        (before, after) => pixelmatch(before.data, after.data, undefined, after.width, after.height) > 0,
      );
    }
    case 'dom-diff':
      return diffing(
        () => world.snapshot(),
        (before, after) => before !== after,
      );
    case 'viscritic':
      return watchPage(critic, world.page, TIMING);
    case 'oracle':
      return judging(async (perform, onTimeout) => {
        await perform();
        if (world.truth !== 'timeout' || !onTimeout?.()) return world.truth ?? 'success';
        await world.finishLoading();
        return 'success';
      });
  }
}

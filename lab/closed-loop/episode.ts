import { bestOfN, withRecovery } from '../../src/agents/index.js';
import { watchPage } from '../../src/agents/playwright.js';
import type { Critic, Frame } from '../../src/core/types.js';
import type { StepJudge } from './critics.js';
import type { Move } from './harness.js';
import { ATTEMPTS_PER_STEP, BEST_OF_N, faultAt, RECOVERY, TIMING, type Fault } from './protocol.js';
import type { World } from './world.js';

export interface Episode {
  /** Seeds the task and its faults. */
  id: string;
  hasFaults: boolean;
}

export interface Played {
  passed: boolean;
  /** One line for each attempt: the step, what really went wrong, and the verdict. */
  log: string[];
}

/** The agent's grounding. Where there is no neighbour to slip to, a wrong target becomes a lost input. */
async function ground(world: World, step: number, fault: Fault | undefined): Promise<{ move: Move; fault?: Fault }> {
  const slipped = fault?.kind === 'wrong-target' ? await world.aim(step, true) : undefined;
  if (slipped) return { move: slipped, fault };
  const move = (await world.aim(step, false)) as Move;
  return { move, fault: fault?.kind === 'wrong-target' ? { ...fault, kind: 'no-op' } : fault };
}

async function finish(world: World, log: string[]): Promise<Played> {
  await world.finishLoading();
  const { isDone, reward } = await world.status();
  return { passed: isDone && reward === 1, log };
}

/** Follows the plan. When told that a step failed, the agent aims and acts again, unless it may have gone through. */
export async function playEpisode(world: World, judge: StepJudge, { id, hasFaults }: Episode): Promise<Played> {
  const stepCount = await world.start(id);
  const log: string[] = [];
  let movesBefore = 0;
  const watcher = withRecovery(judge, { ...RECOVERY, backtrack: () => world.rewind(movesBefore) });

  for (let step = 0; step < stepCount; step++) {
    movesBefore = world.done.length;
    let draws = 0;
    const draw = (): Fault | undefined => (hasFaults ? faultAt(id, step, draws++) : undefined);
    for (let attempt = 0; attempt < ATTEMPTS_PER_STEP; attempt++) {
      if ((await world.status()).isDone) return finish(world, log);
      const { move, fault } = await ground(world, step, draw());
      let isRetry = false;
      const { verdict, mayHaveLanded, moves } = await watcher.step(move, () => {
        // A retry keeps its point, so it keeps a wrong target and cannot gain one.
        const next = isRetry && fault?.kind !== 'wrong-target' ? draw() : fault;
        const isNewSlip = next?.kind === 'wrong-target' && next !== fault;
        isRetry = true;
        return world.perform(move, isNewSlip ? undefined : next);
      });
      log.push(
        `${step} ${move.type} ${world.truth ?? 'fine'} -> ${verdict.outcome} [${moves.join()}] ${verdict.reason}`,
      );
      const isUncertain = mayHaveLanded && (verdict.outcome === 'no-op' || verdict.outcome === 'timeout');
      if (verdict.ok || isUncertain) break;
    }
  }
  return finish(world, log);
}

/** Best-of-N alone: each step's groundings are rehearsed in `spare`, the best is carried out, and nothing is verified. */
export async function playBestOfN(world: World, spare: World, critic: Critic<Frame>, { id }: Episode): Promise<Played> {
  const stepCount = await world.start(id);
  const rehearsing = watchPage(critic, spare.page, TIMING);
  const log: string[] = [];

  for (let step = 0; step < stepCount && !(await world.status()).isDone; step++) {
    const drawn: Awaited<ReturnType<typeof ground>>[] = [];
    for (let n = 0; n < BEST_OF_N.candidates; n++) drawn.push(await ground(world, step, faultAt(id, step, n)));
    const distinct = drawn.filter(
      ({ move }, n) => drawn.findIndex((other) => other.move.x === move.x && other.move.y === move.y) === n,
    );
    let chosen = distinct[0];
    if (distinct.length > 1) {
      const [best] = await bestOfN(critic, {
        candidates: distinct.map(({ move }) => move),
        async predict(action) {
          await spare.start(id, world.done);
          return rehearsing.step(action, () => spare.perform(action as Move));
        },
      });
      chosen = distinct[best.index];
    }
    // The page's own faults strike the real action as they would have without a choice.
    const pageFault = drawn[0].fault?.kind === 'wrong-target' ? undefined : drawn[0].fault;
    await world.perform(chosen.move, pageFault);
    log.push(
      `${step} ${chosen.move.type} of ${distinct.length}: ${pageFault?.kind ?? (chosen.fault?.kind === 'wrong-target' ? 'wrong-target' : 'fine')}`,
    );
  }
  return finish(world, log);
}

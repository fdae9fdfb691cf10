import { setTimeout as sleep } from 'node:timers/promises';
import { around } from '../../../src/core/pixels/rect.js';
import type { Action, Outcome } from '../../../src/core/types.js';
import { changedItems } from '../../record/label.js';
import { perform } from '../../record/moves.js';
import type { Screen } from '../../samples/wording.js';
import { NO_FAULT, setUpFault, type Setting } from './faults.js';
import type { Aftermath } from './oracle.js';
import { describe } from './words.js';

export interface WalkStep {
  id: string;
  /** `real`, or the fault. `label` sets it to `real` if the action made no request for a fault to catch. */
  kind: string;
  action: Action;
  task?: string;
  perform(): Promise<void>;
  /** The outcomes that count as right, the most fitting first; undefined where the DOM leaves doubt. */
  label(): Promise<Outcome[] | undefined>;
}

export type StepRunner = (step: WalkStep) => Promise<void>;

export interface StepSetting extends Setting {
  id: string;
  screen: Screen;
  isEnglish: boolean;
}

const HOVER_MS = 200;
/** A slow effect must not be taken for none. */
const EFFECT_MS = 700;

/** Finds out what the pointer's arrival alone does. Undefined if the move would not reach its target. */
async function lookAhead({
  tab,
  plan,
  random,
  screen,
}: StepSetting): Promise<Pick<Aftermath, 'before' | 'wasCalm'> | undefined> {
  const { x, y, target } = plan.move;
  const isAimed = x !== undefined && y !== undefined;
  await tab.page.evaluate((index) => window.walk.choose(index), isAimed && target ? target.index : -1);
  const start = await tab.view();
  if (isAimed) await tab.page.mouse.move(x, y);
  await sleep(HOVER_MS);
  await tab.rest();
  if (isAimed && target && !(await tab.page.evaluate((point) => window.walk.reaches(point), { x, y })))
    return undefined;
  const before = await tab.view();
  const wasCalm = changedItems(start, before).length === 0;
  // Mostly the pointer arrives within the step, so that hover styles are among its changes.
  if (isAimed && wasCalm && random.chance(0.7)) {
    await tab.page.mouse.move(screen.width - 1, screen.height - 1);
    await sleep(HOVER_MS);
    await tab.rest();
    // Leaving may close the menu that holds the target, and then the step cannot be trusted.
    if (changedItems(before, await tab.view()).length > 0) return undefined;
  }
  return { before, wasCalm };
}

/** Sets one step up, hands it to the runner, and takes its fault away again. False if the step was skipped. */
export async function runStep(setting: StepSetting, run: StepRunner): Promise<boolean> {
  const { id, tab, plan, random, seed, screen, isEnglish } = setting;
  const { page } = tab;
  const { move } = plan;
  const outlook = await lookAhead(setting);
  if (!outlook) return false;
  if (random.chance(0.2)) {
    const kind = random.choose({ advert: 3, clock: 3, ticker: 1 });
    const avoid = move.target?.box ?? around({ x: move.x ?? 0, y: move.y ?? 0 }, 20, 20);
    await page.evaluate((ambient) => window.walk.startDistractor(ambient), { kind, seed, avoid });
  }
  const fault = await setUpFault(setting);
  await page.evaluate(() => window.walk.listen());

  let performedAt = 0;
  const look = async ({ atOnce } = { atOnce: false }): Promise<Aftermath> => {
    if (!atOnce) await tab.rest();
    return { ...outlook, move, after: await tab.view(), traffic: tab.traffic, isEnglish };
  };
  const step: WalkStep = {
    id,
    kind: plan.kind,
    ...describe(random, plan, screen),
    async perform() {
      tab.begin();
      fault.arm?.();
      if (move.x !== undefined && move.y !== undefined) await page.mouse.move(move.x, move.y);
      await perform(page, random, move, move.target?.index ?? -1);
      performedAt = Date.now();
    },
    async label() {
      if (performedAt === 0) return undefined;
      await sleep(Math.max(0, performedAt + EFFECT_MS - Date.now()));
      if (!fault.wasMissed?.()) return fault.label(look);
      step.kind = 'real';
      const label = await NO_FAULT.label(look);
      return fault.wasMissed() ? label : undefined;
    },
  };
  try {
    await run(step);
  } finally {
    await fault.remove?.();
  }
  await tab.rest();
  await page.evaluate(() => {
    // The browser's own error page has no script of ours.
    window.walk?.mend();
    window.walk?.stopDistractor();
  });
  return true;
}

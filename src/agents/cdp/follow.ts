import { CriticError } from '../../core/errors.js';
import type { Frame } from '../../core/types.js';
import { abortError, guard } from '../../core/watch/time.js';
import type { StepResult, Validator } from '../../core/watch/watcher.js';
import type { PageAction, PageOptions } from '../playwright/watch-page.js';
import { adopt, CAME_TO_THE_FRONT, UNSURE_OF_TAB } from './notes.js';
import { isAwake, Signs } from './signs.js';
import { Standby } from './standby.js';
import type { Tab } from './tabs.js';

/** Each costs screenshots before every action. */
const MOST_TABS = 8;
const LOOKING_MS = 1000;

interface Field {
  /** The tabs that were open before the action. */
  all: Tab[];
  /** Those that the action may go to, the likeliest first. */
  watched: Tab[];
  list(): Promise<Tab[]>;
}

/** Coming to the front between two steps counts as use. */
async function byLikelihood(tabs: Tab[]): Promise<Tab[]> {
  const look = async (tab: Tab): Promise<void> => {
    const isVisible = await tab.page.evaluate(() => !document.hidden);
    if (isVisible && tab.isVisible === false) tab.usedAt = performance.now();
    tab.isVisible = isVisible;
  };
  if (tabs.length === 1) return tabs;
  const looking = Promise.allSettled(tabs.filter(isAwake).map(look));
  await guard(looking, undefined, { ms: LOOKING_MS, what: 'A tab' }).catch(() => {});
  return tabs.toSorted((a, b) => b.usedAt - a.usedAt || Number(b.isVisible ?? 0) - Number(a.isVisible ?? 0));
}

/** Waits for every tab but those that were stuck before. Fails as the likeliest did, if none can be watched. */
async function untilReady(standbys: Standby[]): Promise<void> {
  const awaited = standbys.filter(({ tab }, rank) => !tab.isStuck || rank === 0);
  await Promise.allSettled(awaited.map(({ ready }) => ready));
  await Promise.any(standbys.map(({ ready }) => ready)).catch(() => standbys[0].ready);
  for (const { tab, isReady } of standbys) tab.isStuck = !isReady;
}

/** Resolves if the watcher of a tab that the action reached has stopped waiting for it. */
function untilStuck(standbys: Standby[], signs: Signs): Promise<undefined> {
  return new Promise((resolve) => {
    for (const { tab, result } of standbys) {
      result.then(() => signs.strongest().tabs.includes(tab) && resolve(undefined)).catch(() => {});
    }
  });
}

async function choose({ all, list }: Field, tabs: Tab[], signs: Signs): Promise<{ tab: Tab; note?: Validator }> {
  await signs.flush();
  const { sign, tabs: reached } = signs.strongest();
  const tab = reached[0] ?? tabs[0];
  if (sign === 'coming to the front') return { tab, note: CAME_TO_THE_FRONT };
  const opened = sign ? undefined : (await list()).find((other) => !all.includes(other));
  if (opened) return { tab, note: adopt(opened, tab) };
  const isCertain = tabs.length === 1 || (reached.length === 1 && sign !== 'motion');
  return { tab, note: isCertain ? undefined : UNSURE_OF_TAB };
}

/**
 * Nobody says beforehand which tab an action will go to. So a step begins in each, and only the one that the action
 * reached is judged.
 */
export async function followAction<Value>(
  field: Field,
  action: PageAction,
  perform: () => Value | Promise<Value>,
  options: PageOptions,
): Promise<StepResult<Value, Frame>> {
  const tabs = await byLikelihood(field.watched);
  const standbys = tabs.slice(0, MOST_TABS).map((tab) => new Standby(tab, action, options));
  const signs = new Signs(tabs);
  try {
    await untilReady(standbys);
    const ready = standbys.filter(({ isReady }) => isReady);
    await signs.start();
    if (options.signal?.aborted) throw abortError(options.signal);
    const acting = Promise.race([(async () => perform())(), untilStuck(ready, signs)]);
    const value = (await guard(acting, options.signal)) as Value;
    const { tab, note } = await choose(field, tabs, signs);
    signs.stop();
    tab.usedAt = performance.now();
    tab.isStuck = false;
    const chosen = ready.find((standby) => standby.tab === tab);
    if (!chosen) {
      const message = 'The action ran in a tab that was not watched. Close other tabs, or name it in the tab option.';
      throw new CriticError('capture-failed', message);
    }
    for (const other of standbys) if (other !== chosen) void other.dismiss();
    return { ...(await chosen.judge(note)), value };
  } finally {
    signs.stop();
    await Promise.all(standbys.map((standby) => standby.dismiss()));
  }
}

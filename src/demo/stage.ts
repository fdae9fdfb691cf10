import type { Action, Critic, Outcome } from '../browser/index.js';
import { nextTask } from '../browser/next-task.js';
import { nextPaint } from '../browser/overlay/concealment.js';
import { centre } from '../core/pixels/rect.js';
import { shownControl, wordsFor, type Control } from './controls.js';
import { find, prefersStillness, sleep } from './dom.js';
import { FAULTS, operate } from './faults.js';
import { actionMeantBy } from './intention.js';
import type { Move, Played } from './move.js';
import { changedShare } from './pixel-diff/pixel-diff.js';
import { TASK } from './script.js';
import type { ShopFrame } from './shop-frame.js';

/** The shop answers at once, so the watcher need not wait as long as it does for a page with a server. */
const TIMING = { observeMs: 0, quietMs: 100, patienceMs: 300, deadlineMs: 1000 };
const GLIDE_MS = 450;
/** How long the map, and a slow server's spinner, outstay their verdict. The timeline keeps the map. */
const LINGER_MS = 4500;

export interface Stage {
  /** Resolves when no move is under way. */
  idle(): Promise<unknown>;
  /** Takes away the last move's map and notice, and lets a slow answer through. */
  clear(): Promise<void>;
  /** Makes one move under the critic's eye. `textBefore` is what a field held before the visitor typed in it. */
  play(move: Move, textBefore?: string): Promise<Played>;
}

export async function openShopFrame(): Promise<ShopFrame> {
  const element = find<HTMLIFrameElement>('#shop');
  // A page has loaded only once its frames have.
  if (document.readyState !== 'complete') await new Promise((resolve) => addEventListener('load', resolve));
  const frame = element.contentWindow?.shopFrame;
  if (!frame) throw new Error('The shop did not load. Reload the page.');
  return frame;
}

async function glidePointerTo(control: Control): Promise<void> {
  const { x, y } = centre(control.getBoundingClientRect());
  find('#pointer').style.translate = `${x}px ${y}px`;
  if (!prefersStillness()) await sleep(GLIDE_MS);
}

/** The words are those that were meant, and the box is that of what was hit. */
function actionOf({ control, text, intention }: Move, hit: Control | undefined): Action {
  if (!control || !hit) return { type: 'wait' };
  const { x, y, width, height } = hit.getBoundingClientRect();
  const target = intention ? actionMeantBy(intention).target : wordsFor(control);
  return { type: text === undefined ? 'click' : 'type', box: [x, y, width, height], target, text };
}

function truthOf({ actor, text, fault, intention }: Move, hasRefused: boolean): Outcome | undefined {
  // Only the visitor knows whether they did what they wrote.
  if (intention || (actor === 'You' && !fault)) return undefined;
  if (fault) return FAULTS[fault].outcome;
  return hasRefused && text === undefined ? 'page-error' : 'success';
}

export async function createStage(critic: Critic<ImageBitmap>, frame: ShopFrame): Promise<Stage> {
  const { page, shop, server, overlay } = frame;
  const element = find('.stage');
  const spent = { score: 0, weigh: 0 };
  let playing: Promise<unknown> = Promise.resolve();
  let lingering: ReturnType<typeof setTimeout> | undefined;

  async function timed<Result>(part: keyof typeof spent, call: Promise<Result>): Promise<Result> {
    const started = performance.now();
    return call.finally(() => (spent[part] = performance.now() - started));
  }
  const watcher = await frame.watchWith({
    ...critic,
    score: (step, options) => timed('score', critic.score(step, options)),
    weigh: (step, options) => timed('weigh', critic.weigh!(step, options)),
  });

  function stopLingering(): void {
    overlay.hide();
    server.catchUp();
  }

  async function clear(): Promise<void> {
    stopLingering();
    await nextTask();
    shop.dismissNotice();
  }

  async function play(move: Move, textBefore?: string): Promise<Played> {
    const meant = move.control === undefined ? undefined : shownControl(page, move.control);
    const hit = meant && move.fault ? FAULTS[move.fault].strikes(meant) : meant;
    clearTimeout(lingering);
    element.dataset.moving = move.actor;
    overlay.hide();
    // The watcher would wait for this paint too, but against its deadline, which a busy device may miss.
    await nextPaint();
    if (hit && move.actor !== 'You') await glidePointerTo(hit);
    if (meant && textBefore !== undefined) meant.value = textBefore;

    const perform = (): void => (hit ? operate(server, hit, move) : server.catchUp());
    const task = move.actor === 'You' ? move.intention : TASK;
    const result = await watcher.step(actionOf(move, hit), perform, { ...TIMING, task });
    const [before, after] = [result.before.picture, result.after.picture];
    const changed = await changedShare(before, after);
    lingering = setTimeout(stopLingering, LINGER_MS);
    const truth = truthOf(move, server.hasRefused);
    const milliseconds = spent.score + spent.weigh;
    return { move, hit: hit?.id, truth, verdict: result.verdict, milliseconds, changed, before, after };
  }

  return {
    idle: () => playing,
    clear,
    play(move, textBefore) {
      const played = play(move, textBefore).finally(() => delete element.dataset.moving);
      playing = played.catch(() => {});
      return played;
    },
  };
}

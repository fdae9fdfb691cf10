import { createOverlay, domCamera, watch, type Action, type Critic, type Verdict } from '../browser/index.js';
import { centreOf, labelOf, neighbourOf, type Control } from './controls.js';
import { find, sleep } from './dom.js';
import { TASK, type Fault } from './script.js';
import type { Shop } from './shop/shop.js';
import { addToTimeline } from './timeline.js';
import { OUTCOME_NAMES, showVerdict } from './verdict-card.js';

export interface Move {
  actor: 'Agent' | 'Retry' | 'You';
  control: Control;
  /** Typed into the control. Without it, the move is a click. */
  text?: string;
  fault?: Fault;
}

/** The shop answers at once, so the watcher need not wait as long as it does for a page with a server. */
const TIMING = { observeMs: 0, quietMs: 120, patienceMs: 300, deadlineMs: 1200 };
const GLIDE_MS = 400;
/** The spinner covers the shop, so it must not outstay its verdict for long. */
const SPINNER_LINGER_MS = 3000;

function operate(control: Control, text?: string): void {
  if (text === undefined) control.click();
  else control.value = text;
}

/** Faults are injected here, out of the critic's sight. */
function perform(shop: Shop, { control, text, fault }: Move): void {
  if (fault === 'page-error') shop.showError();
  else if (fault === 'timeout') shop.showSpinner();
  else if (fault !== 'no-op') operate(control, text);
}

async function glidePointerTo(control: Control): Promise<void> {
  const screen = find('.screen').getBoundingClientRect();
  const { x, y } = centreOf(control);
  const left = `${((x - screen.x) / screen.width) * 100}%`;
  const top = `${((y - screen.y) / screen.height) * 100}%`;
  Object.assign(find('#pointer').style, { left, top });
  await sleep(GLIDE_MS);
}

/** Gives a function that makes one move in the shop under the critic's eye, and shows what came of it. */
export async function createStage(critic: Critic<ImageBitmap>, shop: Shop): Promise<(move: Move) => Promise<Verdict>> {
  let scoringMs = 0;
  let spinnerEnd: ReturnType<typeof setTimeout> | undefined;
  const timedCritic: Critic<ImageBitmap> = {
    ...critic,
    async score(step, options) {
      const started = performance.now();
      const verdict = await critic.score(step, options);
      scoringMs = performance.now() - started;
      return verdict;
    },
  };
  const stage = find('.stage');
  const overlay = createOverlay();
  // The demo shows what the model can do, so the DOM's own evidence must not help it.
  const camera = { ...domCamera(shop.element), showsPage: false };
  // The first picture loads the camera's library, which on a slow device takes longer than a step may.
  await camera.grab();
  const watcher = watch(timedCritic, camera, { task: TASK, overlay, ...TIMING });

  function clearFailure(): void {
    clearTimeout(spinnerEnd);
    overlay.hide();
    shop.recover();
  }

  return async (move) => {
    const { actor, text, fault } = move;
    const target = `"${labelOf(move.control)}"`;
    const description = text === undefined ? `click ${target}` : `type "${text}" into ${target}`;
    const control = (fault === 'wrong-target' && neighbourOf(move.control, shop.element)) || move.control;

    clearFailure();
    stage.dataset.moving = actor;
    find('#actor').textContent = actor;
    find('#action').textContent = description;
    if (actor !== 'You') await glidePointerTo(control);

    const { x, y, width, height } = control.getBoundingClientRect();
    const action: Action = { type: text === undefined ? 'click' : 'type', box: [x, y, width, height], target, text };
    const result = await watcher
      .step(action, () => perform(shop, { ...move, control }))
      .finally(() => delete stage.dataset.moving);

    if (fault === 'timeout') spinnerEnd = setTimeout(clearFailure, SPINNER_LINGER_MS);
    showVerdict(result.verdict, scoringMs);
    addToTimeline(result, description, scoringMs);
    find('#announcement').textContent = `${description}: ${OUTCOME_NAMES[result.verdict.outcome]}`;
    result.before.picture.close();
    result.after.picture.close();
    return result.verdict;
  };
}

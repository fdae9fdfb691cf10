import { hasFailed, isSideChannel, writes } from '../../../src/core/live/requests.js';
import type { LiveStep, PageRequest } from '../../../src/core/live/signals.js';
import type { Verdict } from '../../../src/core/types.js';
import type { Random } from '../../support/random.js';
import { askPassword, echoButton, openReportOfFailure, removeRow } from './arrivals.js';
import { renamePane, slipOffAim, stirDeadControl } from './faults.js';
import {
  addIdleLine,
  addSentence,
  contradict,
  dismiss,
  giveWay,
  messageIn,
  misread,
  onlyToast,
  onlyWarning,
  reword,
  rollBack,
} from './messages.js';
import { nameByTitle, translateSiblings } from './neighbours.js';
import { meanSignIn, retarget } from './targets.js';
import { translateRow } from './translated-rows.js';
import { retype, slide } from './values.js';
import type { Variant } from './variant.js';

const writesOf = ({ requests }: LiveStep): PageRequest[] =>
  requests.filter((one) => writes(one) && !isSideChannel(one));

/** The generated pages have many lone failing writes that are asides. On real pages such a write is the action's own. */
function dropDoubtfulWrites({ step, expect }: Variant): void {
  const sent = writesOf(step);
  if (expect.includes('page-error') || !sent.every(hasFailed)) return;
  step.requests = step.requests.filter((request) => !sent.includes(request));
}

/** The page shows the action as done, but the server did not take it. */
function failOwnWrite(random: Random, variant: Variant): void {
  const [own, ...others] = writesOf(variant.step);
  if (variant.expect[0] !== 'success' || !own || hasFailed(own) || others.length > 0) return;
  const message = random.chance(0.5) ? messageIn(random, 'refusal', variant.split) : '';
  if (random.chance(0.5)) Object.assign(own, { state: random.pick([403, 409, 500, 'failed']), answer: undefined });
  else own.answer = { refuses: true, hasOddCode: false, message };
  variant.expect = ['page-error'];
}

/** Pixels that change by themselves, as an advert's do. */
function addIdleMotion(random: Random, { step }: Variant): void {
  step.differences.push({ x: random.int(0, 1000), y: random.int(0, 600), width: random.int(8, 300), height: 60 });
}

/** A request that fails beside the action's own, before or after it. */
function addSideFailure(random: Random, { step, expect }: Variant): void {
  const hasOwnWrite = writesOf(step).length > 0;
  // Beside a dead control, a failed request would be the likeliest cause.
  if (expect[0] === 'no-op' || step.hasNavigated) return;
  const request = {
    url: new URL(`/side/${random.int(0, 99)}`, step.outset.url).href,
    method: hasOwnWrite && random.chance(0.5) ? 'POST' : 'GET',
    state: random.pick([500, 404, 403, 'failed'] as const),
  };
  step.requests.splice(random.int(0, step.requests.length), 0, request);
  step.hasRequested = true;
}

/** A read that works beside the action's write says nothing of that write. */
function addSideRead(random: Random, { step }: Variant): void {
  if (writesOf(step).length === 0) return;
  const request = { url: new URL('/side/read', step.outset.url).href, method: 'GET', state: 200 };
  step.requests.splice(random.int(0, step.requests.length), 0, request);
}

/** Looks say little: any page may set any message in any way. */
function restyle(random: Random, { step }: Variant): void {
  for (const line of step.page.lines) {
    if (random.chance(0.5)) line.colour = 'plain';
    if (line.role === 'alert' && random.chance(0.5)) line.role = 'text';
  }
}

/** Changes a step at random. `otherPixels` gives the frames' verdict on some other step. */
export function vary(random: Random, variant: Variant, otherPixels: () => Verdict): void {
  const { step } = variant;
  if (random.chance(0.75)) dropDoubtfulWrites(variant);
  if (random.chance(0.06)) dismiss(random, variant);
  if (random.chance(0.3)) contradict(random, variant);
  if (random.chance(0.18)) giveWay(random, variant);
  if (random.chance(0.3)) rollBack(random, variant);
  if (random.chance(0.12)) onlyToast(random, variant);
  if (random.chance(0.05)) onlyWarning(random, variant);
  if (random.chance(0.22)) failOwnWrite(random, variant);
  if (random.chance(0.35)) meanSignIn(random, variant);
  reword(random, variant);
  misread(random, variant);
  if (random.chance(0.08)) openReportOfFailure(random, variant);
  const isRenamed =
    (random.chance(0.3) && translateRow(random, variant)) ||
    (random.chance(0.2) && askPassword(random, variant)) ||
    (random.chance(0.08) && nameByTitle(random, variant)) ||
    (random.chance(0.2) && translateSiblings(random, variant));
  if (!isRenamed && random.chance(0.5)) retarget(random, variant);
  else if (!variant.expect.includes('wrong-target') && random.chance(0.2)) step.task = undefined;
  if (random.chance(0.2)) removeRow(random, variant);
  if (random.chance(0.05)) slide(random, variant);
  if (random.chance(0.15)) retype(random, variant);
  if (random.chance(0.5)) stirDeadControl(random, variant);
  if (random.chance(0.4)) echoButton(random, variant);
  if (random.chance(0.06)) slipOffAim(random, variant);
  if (random.chance(0.6)) renamePane(random, variant);
  if (random.chance(0.12)) addSentence(random, variant);
  if (random.chance(0.08)) addIdleLine(random, variant);
  if (random.chance(0.08)) addSideFailure(random, variant);
  if (random.chance(0.15)) addSideRead(random, variant);
  if (random.chance(0.15)) addIdleMotion(random, variant);
  if (random.chance(0.3)) restyle(random, variant);
  // On unseen pages and scripts the frames' verdict is often wrong, and users bring pixel models of their own.
  if (variant.split === 'train' && !step.page.isOpaque && random.chance(0.2)) step.pixels = otherPixels();
}

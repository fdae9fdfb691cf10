import { isSideChannel, writes } from '../../../src/core/live/requests.js';
import type { Verdict } from '../../../src/core/types.js';
import type { Random } from '../../support/random.js';
import { addIdleLine, refuse, reword } from './messages.js';
import { retarget } from './targets.js';
import type { Variant } from './variant.js';

/** A request that fails beside the action's own, before or after it. */
function addSideFailure(random: Random, { step, expect }: Variant): void {
  const hasOwnWrite = step.requests.some((request) => writes(request) && !isSideChannel(request));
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
  if (random.chance(0.3)) refuse(random, variant);
  reword(random, variant);
  if (random.chance(0.5)) retarget(random, variant);
  else if (!variant.expect.includes('wrong-target') && random.chance(0.2)) step.task = undefined;
  if (random.chance(0.08)) addIdleLine(random, variant);
  if (random.chance(0.08)) addSideFailure(random, variant);
  if (random.chance(0.3)) restyle(random, variant);
  // On unseen pages and scripts the frames' verdict is often wrong, and users bring pixel models of their own.
  if (variant.split === 'train' && !step.page.isOpaque && random.chance(0.3)) step.pixels = otherPixels();
}

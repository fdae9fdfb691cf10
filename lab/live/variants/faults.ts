// Situations that are rare among the recorded steps, made from the common ones.
import { accountOf } from '../../../src/core/live/account.js';
import { isSameControl } from '../../../src/core/live/candidates.js';
import type { Outcome } from '../../../src/core/types.js';
import type { Random } from '../../support/random.js';
import type { Tone } from '../wording.js';
import { lineSaying, messageIn } from './messages.js';
import type { Variant } from './variant.js';

const BRIEFLY: [Tone, Outcome[]][] = [
  ['wait', ['no-op']],
  ['refusal', ['page-error']],
  ['confirmation', ['success']],
  // A toast that reports a deed in two words has no tone.
  ['content', ['success']],
];

/** Gives a dead button something to do: a request that hangs or fails unseen, a message that passes, or an idle edit. */
export function stirDeadControl(random: Random, variant: Variant): void {
  const { step } = variant;
  const { page } = step;
  const { hit } = accountOf(step);
  const isDead = variant.expect.join() === 'no-op' && step.action.type === 'click' && !page.reacted;
  if (!isDead || !hit || hit.isDisabled || !['button', 'link', 'other'].includes(hit.role)) return;
  const deed = random.choose({ hangs: 2, fails: 2, passes: 5, edits: 1.5, instructs: 1.5 });
  if (deed === 'hangs' || deed === 'fails') {
    const state = deed === 'hangs' ? 'pending' : random.pick([404, 500, 'failed'] as const);
    step.requests.push({ url: new URL('/own', step.outset.url).href, method: random.pick(['GET', 'POST']), state });
    step.hasRequested = true;
    variant.expect = [deed === 'hangs' ? 'timeout' : 'page-error'];
    return;
  }
  page.reacted = true;
  if (deed === 'edits') return;
  const [tone, expect] = deed === 'passes' ? random.pick(BRIEFLY) : (['instruction', variant.expect] as const);
  const line = lineSaying(random, messageIn(random, tone, variant.split), deed === 'passes' ? 'brief' : 'added');
  if (tone === 'content') line.isFloating = true;
  page.lines.push(line);
  page.lineCounts[line.change]++;
  if (deed === 'instructs') page.changed.push(line.box);
  // The loop does not always catch a brief message in a frame.
  if (deed === 'instructs' || random.chance(0.5)) step.differences.push(line.box);
  variant.expect = expect;
}

/** The point was on a neighbour, but the page shifted or stole the focus, and another control took the action. */
export function slipOffAim(random: Random, variant: Variant): void {
  const { step } = variant;
  const { hit, rivals } = accountOf(step);
  const others = rivals.filter(({ role, name }) => role === hit?.role && name !== hit.name);
  const isOnAim = isSameControl(hit, step.outset.aimed) && ['click', 'type'].includes(step.action.type);
  if (variant.expect[0] !== 'success' || !isOnAim || others.length === 0) return;
  const aimed = random.pick(others);
  step.outset.aimed = aimed;
  for (const touch of step.page.touches) touch.isOnAim = false;
  step.task = undefined;
  step.action.target = random.chance(0.4) && aimed.name ? aimed.name : undefined;
  if (!step.action.target) step.outset.controls = [];
  variant.expect = ['wrong-target'];
}

/** The words name the pane that scrolled, or another. */
export function renamePane(random: Random, variant: Variant): void {
  const panes = variant.step.page.panes.filter(({ name }) => name);
  if (!panes.some(({ hasMoved }) => hasMoved) || panes.some((pane) => pane.hasMoved && pane.isBehindDialog)) return;
  const meant = random.pick(panes);
  variant.step.action.target = meant.isPage
    ? random.expand('{the |}page')
    : `${meant.name} ${random.expand('{panel|list|section|}')}`;
  variant.step.task = undefined;
  variant.expect = [meant.hasMoved ? 'success' : 'wrong-target'];
}

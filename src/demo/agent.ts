import type { Outcome } from '../core/types.js';
import { shownControl } from './controls.js';
import { describe, type Move, type Played } from './move.js';
import { SCRIPT } from './script.js';
import type { ShopFrame } from './shop-frame.js';

/** Of one step, with one kind of failure. */
const MOST_TRIES = 3;
const OPPOSITES: Record<string, string> = {
  add: 'remove',
  remove: 'add',
  save: 'save',
  apply: 'uncode',
  uncode: 'apply',
  checkout: 'cancel',
  cancel: 'checkout',
};

/** Why a run is over. */
export interface Ending {
  hasGivenUp: boolean;
  words: string;
}

/** Follows the script, and knows only from the critic's verdicts whether to go on, undo, wait or retry. */
export class Agent {
  private position = 0;
  private failures: Outcome[] = [];
  /** Comes before the step is tried again. */
  private remedy: Move | undefined;
  private shelfBefore = '';
  private needsFreshShop = false;

  constructor(private readonly frame: ShopFrame) {}

  /** Its next move is to wait for a slow answer. */
  get isWaiting(): boolean {
    return !this.needsFreshShop && this.remedy !== undefined && !this.remedy.control;
  }

  /** Its next move is the script's first, in an empty shop. */
  startOver(): void {
    this.needsFreshShop = true;
  }

  plan(): Move {
    if (this.needsFreshShop) {
      this.frame.shop.reset();
      this.goTo(0);
      this.needsFreshShop = false;
    }
    this.shelfBefore = this.frame.server.session.shelf;
    if (this.remedy) return this.remedy;
    const step = SCRIPT[this.position];
    return this.failures.length > 0 ? { ...step, actor: 'Retry', fault: undefined } : { ...step, actor: 'Agent' };
  }

  learn({ move, hit, verdict: { ok, outcome } }: Played): Ending | undefined {
    const wasRemedy = move === this.remedy;
    this.remedy = undefined;
    if (ok && move.actor !== 'Undo') this.goTo(this.position + 1);
    else if (!ok && wasRemedy) return this.giveUp(`its remedy, to ${describe(move)}, failed too`);
    else if (!ok) {
      this.failures.push(outcome);
      if (outcome === 'timeout') this.remedy = { actor: 'Agent' };
      if (outcome === 'wrong-target') this.remedy = this.undoingOf(hit!);
    }
    return this.ending();
  }

  private ending(): Ending | undefined {
    if (this.position === SCRIPT.length) return this.end({ hasGivenUp: false, words: 'The order is placed.' });
    const { control } = this.remedy ?? SCRIPT[this.position];
    if (control && !shownControl(this.frame.page, control)) {
      return this.giveUp(this.remedy ? 'it cannot undo its miss' : 'the shop does not show that control');
    }
    const alike = this.failures.filter((failure) => failure === this.failures.at(-1));
    return !this.remedy && alike.length >= MOST_TRIES ? this.giveUp(`it failed ${MOST_TRIES} times`) : undefined;
  }

  private undoingOf(hit: string): Move {
    const [name] = hit.split('-');
    if (name === 'shelf') return { actor: 'Undo', control: `shelf-${this.shelfBefore}` };
    if (name === 'code' || name === 'email') return { actor: 'Undo', control: hit, text: '' };
    return { actor: 'Undo', control: hit.replace(name, OPPOSITES[name] ?? 'undo') };
  }

  private giveUp(why: string): Ending {
    const step = describe({ actor: 'Agent', ...SCRIPT[this.position] });
    return this.end({ hasGivenUp: true, words: `The agent could not ${step}: ${why}.` });
  }

  private end(ending: Ending): Ending {
    this.startOver();
    return ending;
  }

  private goTo(position: number): void {
    this.position = position;
    this.failures = [];
    this.remedy = undefined;
  }
}

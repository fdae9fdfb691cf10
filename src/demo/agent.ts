import type { Verdict } from '../browser/index.js';
import { labelOf, visibleControls, type Control } from './controls.js';
import { SCRIPT } from './script.js';
import type { Shop } from './shop/shop.js';
import type { Move } from './stage.js';

const MOST_TRIES = 2;

/** Follows the script, and repeats a step when the critic rejects it. */
export class Agent {
  private position = 0;
  private tries = 0;

  constructor(private readonly shop: Shop) {}

  get isDone(): boolean {
    return this.position >= SCRIPT.length;
  }

  /** The next move, with the fault that the script plans for it. */
  plan(): Move {
    this.skipSenselessSteps();
    if (this.isDone) {
      this.position = 0;
      this.shop.reset();
    }
    const { text, fault } = SCRIPT[this.position];
    const control = this.control()!;
    return this.tries === 0 ? { actor: 'Agent', control, text, fault } : { actor: 'Retry', control, text };
  }

  learn(verdict: Verdict): void {
    if (verdict.ok || ++this.tries >= MOST_TRIES) this.advance();
    this.skipSenselessSteps();
  }

  /** A visitor's click or a wrong verdict can leave the shop where a step cannot be made. */
  private skipSenselessSteps(): void {
    while (!this.isDone && !this.control()) this.advance();
  }

  private advance(): void {
    this.position++;
    this.tries = 0;
  }

  private control(): Control | undefined {
    const { target, nth = 0, text } = SCRIPT[this.position];
    const control = visibleControls(this.shop.element).filter((other) => labelOf(other) === target)[nth];
    const isAlreadyDone = control?.ariaCurrent === 'true' || (text !== undefined && control?.value === text);
    return isAlreadyDone ? undefined : control;
  }
}

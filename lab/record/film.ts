import { centre, shareInside } from '../../src/core/pixels/rect.js';
import type { Outcome, Rect } from '../../src/core/types.js';
import { wordingOf } from '../live/wording.js';
import type { Random } from '../support/random.js';
import { changedItems, labelMove } from './label.js';
import { chooseAmbient, chooseMarks, type Look } from './look.js';
import { message, writtenMessage, type MessageKind } from './messages.js';
import { perform } from './moves.js';
import type { Ambient } from './page/ambient.js';
import type { Costume, Injection } from './page/dress.js';
import type { PageState } from './page/state.js';
import { scrollerBox, type Widget } from './page/widgets.js';
import type { Move, Take } from './scene.js';
import type { Shot, Studio } from './studio.js';

export interface Setting {
  studio: Studio;
  look: Look;
  folder: string;
  heldOut: boolean;
  random: Random;
  seed: string;
  move: Move;
  /** The target's place in the page's last survey. */
  index: number;
  /** Where the previous move was aimed. */
  lastBox?: Rect;
}

/** Films one move: first swallowed, then as it really goes, and with faults injected on either side of it. */
export class Film {
  readonly takes: Take[] = [];
  private readonly ambient: Ambient[];
  private widget?: Widget;
  private before!: Shot;
  private moment = 0;

  constructor(private readonly setting: Setting) {
    const { random, seed, move } = setting;
    const avoid = move.target?.box;
    this.ambient = chooseAmbient(random, seed, avoid);
    if (move.target?.role === 'button' && random.chance(0.15))
      this.widget = { kind: 'counter', seed, used: false, avoid };
    if (move.direction === 'down' && random.chance(0.2)) this.widget = { kind: 'scroller', seed, used: false };
  }

  /** Gives the page's state afterwards. */
  async run(start: PageState): Promise<PageState> {
    const { studio, random, move, index } = this.setting;
    this.before = await this.shoot();
    if (move.x !== undefined && move.y !== undefined) await studio.page.mouse.move(move.x, move.y);
    const hovered = move.x === undefined || move.type === 'hover' ? start : await studio.settle(30);
    // A menu that opens on hover has already changed the page, whatever the click does.
    const calm = changedItems(start, hovered).length <= 2;
    const fault = random.choose({ early: 3, late: 3, none: 4 });
    if (calm && move.type !== 'hover') await this.filmWithoutEffect(fault === 'early');

    studio.status = 200;
    studio.offScreen = studio.requestFailed = false;
    await perform(studio.page, random, move, index);
    let end = await studio.settle();
    // A slow effect must not be taken for none.
    if (changedItems(hovered, end).length === 0) end = await studio.settle(300);
    const label = labelMove(move, hovered, end, studio.status);
    const outcome = studio.offScreen || (studio.requestFailed && label !== 'page-error') ? undefined : label;
    if (outcome && (calm || outcome !== 'no-op'))
      await this.filmAsItWent(outcome, changedItems(hovered, end), fault === 'late');
    return end;
  }

  private async filmWithoutEffect(withFault: boolean): Promise<void> {
    const { studio, random, move, index } = this.setting;
    const role = move.target?.role;
    if (role === 'text') return;
    // Focus is no effect on a button, nor on a field that should have taken text.
    if (role && move.x !== undefined && (role !== 'field' || move.type === 'type') && random.chance(0.5)) {
      const options = { focusVisible: random.chance(0.4), preventScroll: true };
      await studio.page.evaluate(([at, how]) => window.lab.elementAt(at)?.focus(how), [index, options] as const);
    }
    if (random.chance(0.55)) this.keep(await this.shoot(), 'no-op', 'swallowed');
    if (this.widget) {
      const shot = await this.shoot({ widget: { ...this.widget, used: true } });
      this.keep(shot, 'success', this.widget.kind, shot.effect, this.scrollerMove());
    } else if ((role === 'button' || move.key === 'Enter') && random.chance(0.22)) {
      await this.inject('success', {
        kind: 'confirmation',
        shape: random.choose({ toast: 5, banner: 2, remark: 3, dialog: 1 }),
      });
    }
    if (withFault && move.type !== 'type') await this.filmFault(false);
  }

  private async filmAsItWent(outcome: Outcome, effect: Rect[], withFault: boolean): Promise<void> {
    const { move } = this.setting;
    const shot = await this.shoot();
    if (this.widget?.kind === 'scroller') {
      if (outcome === 'success') this.keep(shot, 'wrong-target', 'scrolled behind', [], this.scrollerMove());
      return;
    }
    this.keep(shot, outcome, 'real', effect.length > 0 || !move.target ? effect : [move.target.box]);
    if (outcome === 'success' && withFault && move.type !== 'hover') await this.filmFault(true, shot);
  }

  private async filmFault(landed: boolean, settled?: Shot): Promise<void> {
    const { random, move } = this.setting;
    if (move.type === 'scroll') return;
    const inPlace =
      !move.submits && ['field', 'checkbox', 'radio', 'select', 'slider'].includes(move.target?.role ?? '');
    const leaves = inPlace ? 0.1 : move.target?.role === 'button' ? 0.6 : 2;
    if (random.chance(inPlace ? 0.75 : 0.5)) {
      const shape = random.choose({ toast: 3, banner: 2, remark: inPlace ? 8 : 2.5, dialog: 0.8, page: 1.5 * leaves });
      await this.inject('page-error', { kind: 'error', shape });
      return;
    }
    const shape = random.choose({ busy: 2.5, veil: 1.5, emptied: 1.5 * leaves, skeleton: 1.5 * leaves, blank: leaves });
    const loading = await this.inject('timeout', { kind: 'loading', shape });
    if (!landed || !settled || !random.chance(0.25)) return;
    const [after, outcome] = random.pick([
      [settled, 'success'],
      [loading, 'timeout'],
    ] as const);
    const waited = { cause: 'waited', effect: [], noise: after.noise, tags: [], move: { type: 'wait' as const } };
    this.takes.push({ before: loading.file, after: after.file, outcome, ...waited });
  }

  private async inject(outcome: Outcome, what: Pick<Injection, 'kind' | 'shape'>): Promise<Shot> {
    const { random, seed, heldOut, index, studio } = this.setting;
    const isWritten = studio.language !== 'en' || random.chance(0.3);
    const say = (kind: MessageKind): string =>
      isWritten
        ? writtenMessage(random, kind, heldOut, wordingOf(studio.language).messages)
        : message(random, kind, heldOut);
    const aboutInput = random.chance(what.shape === 'remark' ? 0.85 : 0.25);
    const refusal = what.shape === 'page' ? 'page' : aboutInput ? 'validation' : 'failure';
    const words = say(({ loading: 'waiting', confirmation: 'confirmation', error: refusal } as const)[what.kind]);
    const injection = {
      ...what,
      seed: `${seed} ${this.moment}`,
      words,
      detail: say('failure'),
      used: index,
    } as Injection;
    const shot = await this.shoot({ injection });
    this.keep(shot, outcome, `${what.kind} ${what.shape}`, shot.effect.slice(-1));
    return shot;
  }

  private scrollerMove(): Move | undefined {
    const { look, random, move } = this.setting;
    if (this.widget?.kind !== 'scroller') return undefined;
    const box = scrollerBox(look.width, look.height);
    const name = random.expand('{Terms|the|Details|Results|Options} {dialog|modal|popup|list}');
    return { ...move, ...centre(box), target: { role: 'text', name, written: false, context: '', box } };
  }

  private shoot(extra: Partial<Costume> = {}): Promise<Shot> {
    const { studio, random, look, seed, move, lastBox, folder } = this.setting;
    const marks = chooseMarks(random, look, seed, this.moment === 0 ? lastBox : move.target?.box);
    return studio.shoot({ moment: this.moment++, ambient: this.ambient, marks, widget: this.widget, ...extra }, folder);
  }

  /** Drops a take whose label could not be seen in its frames. */
  private keep(after: Shot, outcome: Outcome, cause: string, effect: Rect[] = [], move?: Move): void {
    const { look } = this.setting;
    const noise = [...this.before.noise, ...after.noise];
    const screen = { x: 0, y: 0, width: look.width, height: look.height };
    const shown = effect.filter(
      (rect) => shareInside(rect, screen) > 0.4 && noise.every((cover) => shareInside(rect, cover) < 0.5),
    );
    if (outcome !== 'no-op' && (after.file === this.before.file || (effect.length > 0 && shown.length === 0))) return;
    const tags = [
      ...this.ambient.map(({ kind }) => kind),
      ...(this.ambient.length ? ['ambient'] : []),
      ...(look.marks ? ['marks'] : []),
    ];
    const kept = outcome === 'no-op' ? [] : shown.slice(0, 80);
    this.takes.push({ before: this.before.file, after: after.file, outcome, cause, effect: kept, noise, tags, move });
  }
}

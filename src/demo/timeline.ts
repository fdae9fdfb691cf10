import type { Ending } from './agent.js';
import { find, stamp } from './dom.js';
import { frameView } from './frame-view.js';
import { FAULTS } from './faults.js';
import { describe, type Move, type Played } from './move.js';
import { announce, OUTCOME_NAMES, showVerdict } from './verdict-card.js';

const KEPT_STEPS = 20;
const THUMBNAIL_WIDTH = 400;

/** What the bar over the shop says. */
interface Caption {
  actor: string;
  words: string;
}

const captionOf = (move: Move): Caption => ({ actor: move.actor, words: describe(move) });

function showCaption({ actor, words }: Caption): void {
  find('#actor').textContent = find('#actor').dataset.actor = actor;
  find('#action').textContent = words;
}

/** Keeps the steps, and decides which one the stage shows: the latest on the live shop, or one that is opened. */
export class Timeline {
  private readonly list = find('#timeline');
  private readonly replay = find('#replay');
  private readonly steps = new Map<HTMLElement, Played>();
  private count = 0;
  private opened: HTMLElement | undefined;
  private live: { caption?: Caption; played?: Played } = {};

  constructor(private readonly onOpen: () => void) {
    this.replay.addEventListener('change', () => this.render());
    find('button', this.replay).addEventListener('click', () => {
      this.close();
      find('#run').focus();
    });
  }

  announce(move: Move): void {
    this.live.caption = captionOf(move);
    if (!this.opened) showCaption(this.live.caption);
  }

  add(played: Played): void {
    const { move, verdict, before, after } = played;
    const entry = stamp('entry', {
      '.number': `${++this.count}. ${move.actor}`,
      '.outcome': OUTCOME_NAMES[verdict.outcome],
      '.fault': move.fault ? FAULTS[move.fault].name : '',
      code: describe(move),
    });
    entry.dataset.outcome = verdict.outcome;
    const frames = [frameView(before, THUMBNAIL_WIDTH), frameView(after, THUMBNAIL_WIDTH, verdict.attention)];
    find('.frames', entry).append(...frames);
    find('button', entry).addEventListener('click', () => (entry === this.opened ? this.close() : this.open(entry)));
    this.steps.set(entry, played);
    this.live.played = played;
    this.push(entry);
    announce(`${describe(move)}: ${OUTCOME_NAMES[verdict.outcome]}. ${verdict.reason}`);
  }

  end({ hasGivenUp, words }: Ending): void {
    this.live.caption = { actor: hasGivenUp ? 'Gave up' : 'Done', words };
    this.push(stamp('ending', { b: this.live.caption.actor, span: words }));
    if (hasGivenUp) announce(words);
  }

  /** Goes back to the live shop. */
  close(): void {
    this.opened = undefined;
    this.render();
  }

  private open(entry: HTMLElement): void {
    this.opened = entry;
    this.onOpen();
    this.render();
    find('.toolbar').scrollIntoView({ block: 'nearest' });
  }

  private push(entry: HTMLElement): void {
    this.list.prepend(entry);
    const oldest = this.list.children[KEPT_STEPS] as HTMLElement | undefined;
    if (oldest === this.opened) this.opened = undefined;
    if (oldest) {
      this.steps.get(oldest)?.before.close();
      this.steps.get(oldest)?.after.close();
      this.steps.delete(oldest);
      oldest.remove();
    }
    if (!this.opened && !this.list.matches(':hover, :focus-within')) this.list.scrollLeft = 0;
    this.render();
  }

  private render(): void {
    const opened = this.opened && this.steps.get(this.opened);
    const { caption, played } = opened ? { caption: captionOf(opened.move), played: opened } : this.live;
    for (const entry of this.steps.keys()) find('button', entry).ariaPressed = String(entry === this.opened);
    if (caption) showCaption(caption);
    if (played) showVerdict(played);
    this.replay.hidden = !opened;
    find('#shop').inert = !!opened;
    if (!opened) return find('.picture', this.replay).replaceChildren();
    const view = find<HTMLInputElement>(':checked', this.replay).value;
    const picture = view === 'before' ? opened.before : opened.after;
    const attention = view === 'map' ? opened.verdict.attention : undefined;
    find('.picture', this.replay).replaceChildren(frameView(picture, picture.width, attention));
  }
}

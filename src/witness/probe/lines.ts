import { byProminence } from '../../core/live/prominence.js';
import type { PageLine, Report } from '../../core/live/signals.js';
import type { Mutations } from './mutations.js';
import { settingOf } from './setting.js';
import { hasOwnText, sentenceOf, tidy } from './text.js';
import { boxOf, isInView, isShown, lineage, type Tree } from './tree.js';

/** Of each kind of change, so many lines are examined, and so many of them reported. */
const MOST_EXAMINED = 160;
const MOST_REPORTED = { added: 32, brief: 8, removed: 12, kept: 16 };
/** More lines drawn again with the same words are a view that was rendered afresh, not a message that came again. */
const MOST_REPEATED = 3;
const PLAIN = { role: 'text', size: 0, colour: 'plain', isFloating: false, isListed: false } as const;

/** A line of the page before the action. It outlives its document, to be compared with the next one. */
export type StandingLine = Pick<PageLine, 'text' | 'box'>;

/** Follows the text that comes and goes. */
export class Lines {
  private before = new Map<Element | StandingLine, StandingLine>();
  private now = new Map<Element, string>();
  private distantBefore = new Set<Element>();
  private distant = new Set<Element>();
  private added: PageLine[] = [];
  private addedCount = 0;
  private readonly passed = new Map<string, PageLine>();
  private isNewDocument = false;
  /** The blank report follows the start in the same task, and would find the same lines. */
  private isJustBegun = false;

  constructor(
    private readonly tree: Tree,
    private readonly mutations: Mutations,
  ) {}

  /** Takes the page as it stands for the start, or else the lines of the document that it replaced. */
  begin(replaced?: StandingLine[]): StandingLine[] {
    this.isNewDocument = replaced !== undefined;
    if (replaced) this.before = new Map(replaced.map((line) => [line, line]));
    else {
      this.scan();
      this.before = new Map([...this.now].map(([element, text]) => [element, { text, box: boxOf(element) }]));
      this.distantBefore = this.distant;
      this.isJustBegun = true;
    }
    return [...this.before.values()].slice(0, 1500);
  }

  /** Looks now, so that a message is kept even if it is gone by the next report. */
  sample(): void {
    if (!this.isJustBegun) this.scan();
    this.isJustBegun = false;
    const { fresh, redrawn } = this.compare();
    const onScreenFirst = fresh
      .map((element) => ({ element, isOff: Number(!isInView(boxOf(element))) }))
      .sort((a, b) => a.isOff - b.isOff);
    const repeated = redrawn.slice(0, MOST_EXAMINED).map((element) => this.lineOf(element, 'added', true));
    // A link's words come back as the next page's heading.
    const hasMoved = ({ text, box }: PageLine): boolean =>
      [...this.before.values()].every((line) => line.text !== text || Math.abs(line.box.y - box.y) > box.height);
    const isMessage = (line: PageLine): boolean =>
      line.role === 'heading'
        ? hasMoved(line)
        : line.role === 'alert' || (line.colour === 'red' && line.role === 'text');
    this.added = [
      ...onScreenFirst.slice(0, MOST_EXAMINED).map(({ element }) => this.lineOf(element, 'added')),
      ...(repeated.length <= MOST_REPEATED && !this.isNewDocument ? repeated : repeated.filter(isMessage)),
    ];
    this.addedCount = fresh.length;
    for (const line of this.added.filter(({ isRepeated }) => !isRepeated).sort(byProminence)) {
      if (this.passed.size < MOST_EXAMINED || line.role === 'alert') this.passed.set(line.text, line);
    }
  }

  /** All that showed at the last look, but for what moves by itself. */
  text(): string {
    return [...this.now].flatMap(([element, text]) => (this.mutations.isAmbient(element) ? [] : [text])).join();
  }

  /** `withKept`: what stood there all along matters too, as it does to a wait. */
  report(withKept: boolean): Pick<Report, 'lines' | 'lineCounts'> {
    this.sample();
    const showing = new Set(this.now.values());
    const brief = [...this.passed.values()]
      .filter(({ text }) => !showing.has(text))
      .map((line): PageLine => ({ ...line, change: 'brief' }));
    const removed = this.removed();
    const kept = withKept ? [...this.now.keys()].filter((element) => isInView(boxOf(element))) : [];
    const isAdded = (line: PageLine): boolean => this.added.some(({ text }) => text === line.text);
    const lines = {
      added: [...this.added].sort(byProminence),
      brief: brief.sort(byProminence),
      removed,
      kept: kept
        .slice(0, MOST_EXAMINED)
        .map((element) => this.lineOf(element, 'kept'))
        .filter((line) => !isAdded(line))
        .sort(byProminence),
    };
    return {
      lines: Object.entries(MOST_REPORTED).flatMap(([change, most]) =>
        lines[change as PageLine['change']].slice(0, most),
      ),
      lineCounts: {
        added: this.addedCount,
        brief: brief.length,
        removed: removed.length,
        kept: this.now.size - this.addedCount,
      },
    };
  }

  private scan(): void {
    const joined = new Set<Element>();
    this.now = new Map();
    const visit = (element: Element): void => {
      if (joined.has(element) || !hasOwnText(element) || !isShown(element)) return;
      const isEntry = element.matches('textarea, option') || (element as HTMLElement).isContentEditable;
      if (!isEntry && !this.tree.isIgnored(element)) this.now.set(element, tidy(sentenceOf(element, joined)));
    };
    this.distant = this.tree.walk(visit, (element) => this.mutations.leadsToEffect(element));
  }

  /** Words that only moved to another element are not fresh, and nor are those that scrolling brought within reach. */
  private compare(): { fresh: Element[]; redrawn: Element[] } {
    const spare = new Map<string, number>();
    for (const [key, { text }] of this.before) {
      if (this.now.get(key as Element) !== text) spare.set(text, (spare.get(text) ?? 0) + 1);
    }
    const [fresh, redrawn]: Element[][] = [[], []];
    for (const [element, text] of this.now) {
      const isSame = this.before.get(element)?.text === text;
      if (isSame && !this.mutations.wasRewritten(element)) continue;
      if (this.mutations.isAmbient(element)) continue;
      const isCaused = this.isNewDocument || this.mutations.isCaused(element);
      if (isSame || spare.get(text)) {
        if (!isSame) spare.set(text, spare.get(text)! - 1);
        if (isCaused) redrawn.push(element);
      } else if (isCaused || !lineage(element).some((node) => this.distantBefore.has(node))) fresh.push(element);
    }
    return { fresh, redrawn };
  }

  private removed(): PageLine[] {
    const spare = new Map<string, number>();
    for (const [element, text] of this.now) {
      if (this.before.get(element)?.text !== text) spare.set(text, (spare.get(text) ?? 0) + 1);
    }
    const lines: PageLine[] = [];
    for (const [key, { text, box }] of this.before) {
      const element = key as Element;
      if (this.now.get(element) === text) continue;
      if (spare.get(text)) spare.set(text, spare.get(text)! - 1);
      else if (this.isNewDocument || !this.isExcused(element)) {
        const isOnScreen = isInView(box);
        lines.push({ ...PLAIN, text, box, isOnScreen, change: 'removed', isCaused: true, isRepeated: false });
      }
    }
    return lines.sort((a, b) => Number(b.isOnScreen) - Number(a.isOnScreen) || a.box.y - b.box.y);
  }

  private isExcused(element: Element): boolean {
    return this.mutations.isAmbient(element) || lineage(element).some((node) => this.distant.has(node));
  }

  private lineOf(element: Element, change: PageLine['change'], isRepeated = false): PageLine {
    const isCaused = this.isNewDocument || this.mutations.isCaused(element);
    return { text: this.now.get(element)!, change, isCaused, isRepeated, ...settingOf(element) };
  }
}

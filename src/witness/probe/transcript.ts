import type { PageText } from '../../core/live/signals.js';
import { roleOf } from './controls.js';
import type { Fields } from './fields.js';
import { childrenOf, isElement, isShown, isText, styleOf, UNDRAWN, type Tree } from './tree.js';

const HEADINGS = 'h1, h2, h3, h4, h5, h6, [role=heading]';
/** Of one reading, and of all that wait to be taken. */
const MOST_LETTERS = 2_000_000;

/** All the text that the page shows, for a step with an expectation. The expected words never enter the page. */
export class Transcript {
  private waiting: PageText[] | undefined;

  constructor(
    private readonly tree: Tree,
    private readonly fields: Fields,
  ) {}

  /** Looks now, so that a message is kept even if it is gone by the next `take`. Idle until the first of those. */
  sample(): void {
    if (!this.waiting) return;
    const text = this.read();
    if (this.waiting.at(-1)?.body === text.body) this.waiting.pop();
    this.waiting.push(text);
    let letters = 0;
    const isKept = ({ body }: PageText, age: number): boolean => (letters += body.length) <= MOST_LETTERS || age === 0;
    this.waiting = this.waiting.reverse().filter(isKept).reverse();
  }

  take(): PageText[] {
    this.waiting ??= [];
    this.sample();
    return this.waiting.splice(0);
  }

  private read(): PageText {
    const text = { body: '', headings: '', fields: '' };
    const visit = (element: Element): void => {
      if (text.body.length > MOST_LETTERS || element.matches(UNDRAWN)) return;
      const { display } = styleOf(element);
      if (display === 'none') return;
      // What is hidden by `visibility` may have children that are not.
      const shows = isShown(element) && !this.tree.isIgnored(element);
      if (element.matches('input, textarea, select')) {
        if (shows) text[roleOf(element) === 'button' ? 'body' : 'fields'] += `\n${this.contentOf(element)}\n`;
        return;
      }
      const gap = /^(inline|contents|ruby)$/.test(display) && !element.matches('br') ? '' : '\n';
      const part = (element as HTMLElement).isContentEditable ? 'fields' : 'body';
      const start = text.body.length;
      const isFolded = element.matches('details:not([open])');
      text[part] += gap;
      for (const node of childrenOf(element)) {
        if (isElement(node)) visit(node);
        else if (shows && !isFolded && isText(node)) text[part] += node.data;
      }
      text[part] += gap;
      if (element.matches(HEADINGS)) text.headings += `${text.body.slice(start)}\n`;
    };
    if (document.documentElement) visit(document.documentElement);
    return text;
  }

  private contentOf(field: Element): string {
    const role = roleOf(field);
    if (role === 'select')
      return [...(field as HTMLSelectElement).selectedOptions].map(({ label }) => label).join('\n');
    return role === 'toggle' || this.fields.isSecret(field) ? '' : (field as HTMLInputElement).value;
  }
}

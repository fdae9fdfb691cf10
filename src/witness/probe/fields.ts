import type { Field } from '../../core/live/signals.js';
import { centre, distanceTo } from '../../core/pixels/rect.js';
import { faceOf, roleOf, type Controls } from './controls.js';
import { boxOf, isOnScreen, isShown, styleOf, type Tree } from './tree.js';

export const FIELDS = 'input, textarea, select, [contenteditable], [aria-checked]';
const PARSED = '[type=date], [type=time], [type=datetime-local], [type=month], [type=week], [type=number]';
const SECRET_HINT = /pass(word|wd|code|phrase)|pwd|secret(?!ar)|one-time-code|cc-(number|csc)/i;
const MOST_FIELDS = 50;
const MOST_SUCCESSORS = 8;
const LONGEST_VALUE = 200_000;

function valueOf(field: Element): string {
  if (field.matches('select')) {
    return [...(field as HTMLSelectElement).selectedOptions].map(({ label, value }) => `${label}\n${value}`).join('\n');
  }
  const { checked, value } = field as HTMLInputElement;
  if (field.matches('input, textarea')) return roleOf(field) === 'toggle' ? String(checked) : value;
  return field.getAttribute('aria-checked') ?? field.textContent ?? '';
}

const isInvalid = (field: Element): boolean => field.getAttribute('aria-invalid') === 'true';

function isVisible(field: Element): boolean {
  if (roleOf(field) === 'toggle') return faceOf(field) !== undefined;
  const { width, height } = boxOf(field);
  return field.isConnected && isShown(field) && Math.min(width, height) > 4;
}

/** By the browser's own property, or by a font that draws every letter as a dot. */
function isMasked(field: Element): boolean {
  const style = styleOf(field);
  const mask = style.getPropertyValue('-webkit-text-security');
  return /disc|circle|square/.test(mask) || /text-security|password|dotsfont/i.test(style.fontFamily);
}

/** Follows what the fields hold. */
export class Fields {
  readonly gotInput = new Set<Element>();
  private readonly before = new Map<Element, { value: string; isInvalid: boolean }>();
  private readonly secretFields = new Set<Element>();
  private askedPassword = false;
  /** What each secret field held after its last input, which the page may wipe at once. */
  private readonly typing = new Map<Element, string>();
  private readonly typed: string[] = [];
  private told = 0;
  private wake = (): void => {};

  constructor(
    private readonly stop: AbortSignal,
    private readonly tree: Tree,
    private readonly controls: Controls,
  ) {
    stop.addEventListener('abort', () => this.wake());
  }

  begin(isNewDocument: boolean): void {
    this.askedPassword = !isNewDocument && this.showsPassword();
    for (const field of this.tree.all(FIELDS)) {
      this.before.set(field, { value: valueOf(field), isInvalid: isInvalid(field) });
    }
  }

  asksPassword(): boolean {
    return !this.askedPassword && this.showsPassword();
  }

  /** What all fields but the secret ones hold. */
  values(): string {
    return [...this.before.keys()].map((field) => (this.isSecret(field) ? '' : valueOf(field))).join();
  }

  secrets(): string[] {
    return this.known()
      .filter((field) => this.isSecret(field))
      .flatMap((field) => [this.before.get(field)?.value ?? '', valueOf(field)])
      .concat(this.typed, [...this.typing.values()])
      .filter(Boolean);
  }

  noteTyped(field: Element): void {
    if (field.matches(FIELDS) && this.isSecret(field) && valueOf(field)) this.typing.set(field, valueOf(field));
  }

  /** The typing is over, and the document may be about to go. */
  commit(): void {
    this.typed.push(...this.typing.values());
    this.typing.clear();
    if (this.typed.length > this.told) this.wake();
  }

  /** Waits for secrets that it has not given yet. Empty once the probe has stopped. */
  async nextSecrets(): Promise<string[]> {
    if (this.typed.length === this.told && !this.stop.aborted) await new Promise<void>((wake) => (this.wake = wake));
    return this.typed.slice(this.told, (this.told = this.typed.length));
  }

  /** Those among `touched`, and those that got input or changed. */
  report(touched: ReadonlySet<Element>): Field[] {
    const isInvolved = (field: Element): boolean => {
      const before = this.before.get(field);
      const hasChanged = valueOf(field) !== before?.value || (isInvalid(field) && !before.isInvalid);
      return (touched.has(field) || this.gotInput.has(field) || hasChanged) && !this.tree.isIgnored(field);
    };
    return this.known()
      .filter(isInvolved)
      .slice(0, MOST_FIELDS)
      .map((field) =>
        this.describe(field, touched.has(field) || this.gotInput.has(field) ? this.successorOf(field) : field),
      );
  }

  private showsPassword(): boolean {
    return this.tree.all('input[type=password]').some(isOnScreen);
  }

  private known(): Element[] {
    return [...new Set([...this.gotInput, ...this.before.keys()])];
  }

  isSecret(field: Element): boolean {
    if (this.secretFields.has(field)) return true;
    if (roleOf(field) !== 'field') return false;
    // A "show password" switch turns the type to text, but leaves the rest.
    const hints = ['type', 'name', 'id', 'autocomplete', 'aria-label', 'placeholder'].map((name) =>
      field.getAttribute(name),
    );
    if ((valueOf(field) && isMasked(field)) || SECRET_HINT.test(hints.join())) this.secretFields.add(field);
    return this.secretFields.has(field);
  }

  /** A page that draws its list afresh puts a new field in the old one's place, and that one tells what lasts. */
  private successorOf(field: Element): Element {
    if (field.isConnected) return field;
    const { role, name, row, box } = this.controls.describe(field);
    const isNamed = name !== '' || row.length > 0;
    const successor = this.tree
      .all(FIELDS)
      .filter((other) => !this.before.has(other) && roleOf(other) === role && isVisible(other))
      .map((other) => ({ other, distance: distanceTo(centre(box), boxOf(faceOf(other) ?? other)) }))
      .sort((a, b) => a.distance - b.distance)
      .slice(0, MOST_SUCCESSORS)
      .find(({ other, distance }) => {
        const control = this.controls.describe(other);
        return control.name === name && control.row[0] === row[0] && (isNamed || distance === 0);
      });
    return successor?.other ?? field;
  }

  /** `present` is the element that stands for the field now. */
  private describe(field: Element, present: Element): Field {
    const before = this.before.get(field) ?? { value: '', isInvalid: false };
    return {
      ...this.controls.describe(field),
      before: before.value.slice(-LONGEST_VALUE),
      now: valueOf(present).slice(-LONGEST_VALUE),
      isSecret: this.isSecret(field),
      isVisible: isVisible(present),
      gotInput: this.gotInput.has(field),
      isInvalid: isInvalid(present) && !before.isInvalid,
      isParsed: field.matches(PARSED),
    };
  }
}

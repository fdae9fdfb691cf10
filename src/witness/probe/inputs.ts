import type { Report, Touch } from '../../core/live/signals.js';
import { shift } from '../../core/pixels/rect.js';
import { controlOf, itemOf, likesOf, roleOf, type Controls } from './controls.js';
import { FIELDS, type Fields } from './fields.js';
import { hasOwnText, textsIn } from './text.js';
import { boxOf, contains, focusedIn, isElement, isOnScreen, lineage, originOf, stackAt, type Tree } from './tree.js';

export const FRAMES = 'iframe, embed, object';
/** Taller hovered elements are containers, whose box would excuse any change. */
const TALLEST_STYLED = 120;
const MOST_TOUCHES = 12;

export const isClosedFrame = (element: Element): boolean =>
  element.matches(FRAMES) && !(element as HTMLIFrameElement).contentDocument;
const hidesItsInside = (element: Element): boolean =>
  isClosedFrame(element) ||
  element.matches('canvas, video, audio') ||
  (element.localName.includes('-') && !element.shadowRoot && element.childNodes.length === 0);

/** The control under whatever took the pointer, and the words of the layer that lies over it. */
function findCovered(event: MouseEvent, target: Element): { control: Element; by: string } | undefined {
  const point = shift({ x: event.clientX, y: event.clientY }, originOf(target.ownerDocument));
  const taker = controlOf(target) ?? target;
  const control = stackAt(point)
    .map(controlOf)
    .find((other) => other && !contains(other, taker) && !contains(taker, other));
  if (!control) return undefined;
  const layer = lineage(target).findLast((node) => !contains(node, control)) ?? target;
  return { control, by: layer.getAttribute('aria-label') ?? textsIn(layer, 1)[0] ?? '' };
}

const offsetOf = (pane: EventTarget | null): string =>
  isElement(pane) ? `${pane.scrollLeft} ${pane.scrollTop}` : `${window.scrollX} ${window.scrollY}`;

/** Records where the pointer and the keys went. */
export class Inputs {
  private readonly touches: Touch[] = [];
  private readonly touched = new Set<Element>();
  private readonly unseen = new Set<Report['unseen'][number]>();
  private readonly invalid = new Map<Element, string>();
  private announce: (touch: Touch | undefined) => void = () => {};
  /** Resolves before a navigation that the touch starts can take the page away; undefined if the probe stops first. */
  readonly firstTouch = new Promise<Touch | undefined>((resolve) => (this.announce = resolve));
  private aimed: Element | undefined;
  private focusedBefore: Element | undefined;
  private styledBefore: Report['styled'] = [];
  private readonly flags = { submitted: false, hasScrolled: false, wasRevealed: false, isOpaque: false };
  /** Where the page stood at the outset, and from the first press, where it and the panes around the target did. */
  private readonly offsets = new Map<EventTarget | null, string>();
  private hasSeenEvent = false;

  constructor(
    private readonly stop: AbortSignal,
    private readonly tree: Tree,
    private readonly controls: Controls,
    private readonly fields: Fields,
  ) {
    stop.addEventListener('abort', () => this.announce(undefined));
  }

  /** `pointed` is what lies at the action's point or locator, and `aimed` its control or row. */
  begin(pointed: Element | undefined, aimed: Element | undefined): void {
    const { flags, unseen } = this;
    this.aimed = aimed;
    this.focusedBefore = focusedIn();
    this.styledBefore = this.styled();
    flags.isOpaque = !!pointed && hidesItsInside(pointed);
    if (aimed) this.touched.add(aimed);
    this.listen(['pointerdown', 'click'], (event, target) => this.notePress(event as MouseEvent, target));
    this.listen(['keydown', 'beforeinput', 'input', 'change'], (event, target) => this.noteInput(event, target));
    this.listen(['input'], (_, target) => this.fields.noteTyped(target));
    this.listen(['pointerdown', 'focusout', 'submit'], () => this.fields.commit());
    this.listen(['wheel'], (_, target) => (flags.isOpaque ||= hidesItsInside(target)));
    this.listen(['submit'], () => (flags.submitted = true));
    this.listen(['copy', 'cut'], () => unseen.add('copy'));
    this.listen(['invalid'], (_, target) => this.invalid.set(target, (target as HTMLInputElement).validationMessage));
    window.addEventListener('beforeunload', () => this.fields.commit(), { signal: this.stop });
    this.offsets.set(document, offsetOf(document));
    window.addEventListener('scroll', ({ target }) => this.noteScroll(target), { capture: true, signal: this.stop });
  }

  report(): Pick<Report, 'touches' | 'fields' | 'focus' | 'refusal' | 'unseen' | 'styled' | keyof Inputs['flags']> {
    const focused = focusedIn();
    const mayBeInFrame = !this.hasSeenEvent && this.tree.all(FRAMES).filter(isClosedFrame).some(isOnScreen);
    return {
      ...this.flags,
      touches: [...this.touches],
      fields: this.fields.report(this.touched),
      focus: focused && { control: this.controls.describe(focused), isNew: focused !== this.focusedBefore },
      // Scripts check validity all the time; only a refused submission also moves the focus to the field.
      refusal: focused && this.invalid.get(focused),
      unseen: [...this.unseen],
      styled: [...this.styledBefore, ...this.styled()],
      isOpaque: this.flags.isOpaque || (mayBeInFrame && !this.aimed) || (!!focused && isClosedFrame(focused)),
    };
  }

  private styled(): Report['styled'] {
    const focused = focusedIn();
    const hovered = this.tree.all(':hover').map(boxOf);
    return [...hovered.filter(({ height }) => height <= TALLEST_STYLED), ...(focused ? [boxOf(focused)] : [])];
  }

  private isOnAim(target: Element, control: Element | undefined): boolean {
    return !!this.aimed && (contains(this.aimed, target) || (!!control && contains(control, this.aimed)));
  }

  /** Whatever scrolled before the first press was the driver's doing, to reach the element. */
  private noteReveal(target: Element): void {
    const { flags, offsets } = this;
    flags.wasRevealed = flags.hasScrolled || offsetOf(document) !== offsets.get(document);
    flags.hasScrolled = false;
    for (const pane of [document, ...lineage(target)]) offsets.set(pane, offsetOf(pane));
  }

  /** The event of a scroll comes with the next frame, which may be after the press. */
  private noteScroll(pane: EventTarget | null): void {
    if (offsetOf(pane) !== this.offsets.get(pane)) this.flags.hasScrolled = true;
    else if (pane !== document) this.flags.wasRevealed = true;
  }

  private notePress(event: MouseEvent, target: Element): void {
    const { controls, touches } = this;
    const control = controlOf(target);
    if (control?.matches('input[type=file]') && event.type === 'click') this.unseen.add('file-chooser');
    const isOnAim = this.isOnAim(target, control);
    // Scripted clicks come without a pointer. After a real press, they matter only if they forward it: to its aim, or
    // from a caption that is no control to its box.
    const isForwarded = isOnAim
      ? !touches.some((touch) => touch.isOnAim)
      : !!control && roleOf(control) === 'toggle' && !touches.some((touch) => touch.control);
    if (event.type === 'click' && touches.length > 0 && !isForwarded) return;
    const covered = control || !event.isTrusted ? undefined : findCovered(event, target);
    const item = control || covered ? undefined : itemOf(target);
    const subject = control ?? item;
    const peers = item ? likesOf(item).filter((peer) => peer !== item && isOnScreen(peer)) : [];
    if (control) this.touched.add(control);
    if (touches.length === 0) this.noteReveal(target);
    this.flags.isOpaque ||= hidesItsInside(target);
    this.note({
      by: 'pointer',
      control: subject && controls.describe(subject),
      peers: peers.slice(0, 40).map((peer) => controls.describe(peer)),
      isOnAim,
      isBlank: !control && !hasOwnText(target) && !target.closest('img, svg, canvas'),
      covered: covered && { control: controls.describe(covered.control), by: covered.by },
    });
  }

  private noteInput(event: Event, target: Element): void {
    if ((event as KeyboardEvent).key === 'Enter') {
      this.flags.submitted = true;
      this.fields.commit();
    }
    if (!target.matches(FIELDS) || this.fields.gotInput.has(target)) return;
    this.fields.gotInput.add(target);
    const control = this.controls.describe(target);
    this.note({ by: 'input', control, peers: [], isOnAim: this.isOnAim(target, target), isBlank: false });
  }

  private note(touch: Touch): void {
    if (this.touches.length < MOST_TOUCHES) this.touches.push(touch);
    this.announce(touch);
  }

  private listen(types: string[], note: (event: Event, target: Element) => void): void {
    const seen = new WeakSet<Event>();
    const listener = (event: Event): void => {
      const [target] = event.composedPath();
      if (seen.has(event) || !isElement(target)) return;
      seen.add(event);
      this.hasSeenEvent = true;
      note(event, target);
    };
    // Some events do not leave their shadow root.
    this.tree.onRoot((root) => {
      const source = (root as Document).defaultView ?? root;
      for (const type of types) {
        source.addEventListener(type, listener, { capture: true, passive: true, signal: this.stop });
      }
    });
  }
}

import type { Elements } from './elements.js';
import type { Field, Press, Report } from './report.js';

export interface Inputs {
  /** Resolves before a navigation that the press starts can take the page away; undefined if the probe stops first. */
  firstPress: Promise<Press | undefined>;
  /** `pointed` is what lies at the action's point or locator. */
  begin(pointed: Element | undefined): void;
  secrets(): string[];
  /** What all fields but the secret ones hold. */
  values(): string;
  report(): Pick<Report, 'presses' | 'fields' | 'focus' | 'submitted' | 'refusal' | 'unseen' | 'styled' | 'isOpaque'>;
}

/** Records where the pointer and the keys went, and what became of the fields. Runs in the page: see `source.ts`. */
export function trackInputs(stop: AbortSignal, elements: Elements): Inputs {
  const FIELDS = 'input, textarea, select, [contenteditable], [aria-checked]';
  const FRAMES = 'iframe, embed, object';
  /** Taller hovered elements are containers, whose box would excuse any change. */
  const TALLEST_STYLED = 120;

  const states = new Map<Element, { value: string; isInvalid: boolean }>();
  const pressed = new Set<Element>();
  const gotInput = new Set<Element>();
  const presses: Press[] = [];
  const unseen = new Set<Report['unseen'][number]>();
  const invalid = new Map<Element, string>();
  const secretFields = new Set<Element>();
  let aimed: Element | undefined;
  let focusedBefore: Element | undefined;
  let styledBefore: Report['styled'] = [];
  let submitted = false;
  let isOpaque = false;
  let hasSeenEvent = false;
  let announcePress: (press: Press | undefined) => void = () => {};
  const firstPress = new Promise<Press | undefined>((resolve) => (announcePress = resolve));
  stop.addEventListener('abort', () => announcePress(undefined));

  function valueOf(field: Element): string {
    if (field instanceof HTMLSelectElement) {
      return [...field.selectedOptions].map(({ label, value }) => `${label}\n${value}`).join('\n');
    }
    if (field instanceof HTMLInputElement)
      return elements.roleOf(field) === 'toggle' ? String(field.checked) : field.value;
    if (field instanceof HTMLTextAreaElement) return field.value;
    return field.getAttribute('aria-checked') ?? field.textContent ?? '';
  }

  function isSecret(field: Element): boolean {
    // A "show password" switch turns the type to text, but leaves the rest.
    const hints = ['type', 'name', 'id', 'autocomplete', 'aria-label', 'placeholder'].map((name) =>
      field.getAttribute(name),
    );
    const isNamedSo = /pass(word|wd|code|phrase)|pwd|secret|one-time-code|cc-(number|csc)/i.test(hints.join());
    if (isNamedSo && elements.roleOf(field) === 'field') secretFields.add(field);
    return secretFields.has(field);
  }

  const isInvalid = (field: Element): boolean => field.getAttribute('aria-invalid') === 'true';
  const hidesItsInside = (element: Element): boolean =>
    element.matches(`${FRAMES}, canvas, video, audio`) ||
    (element.localName.includes('-') && !element.shadowRoot && element.childNodes.length === 0);

  function styledRects(): Report['styled'] {
    const focused = elements.focused();
    const hovered = elements.all(':hover').filter((element) => elements.rectOf(element).height <= TALLEST_STYLED);
    return [...hovered, ...(focused ? [focused] : [])].map((element) => elements.rectOf(element));
  }

  function notePress(event: Event, target: Element): void {
    const control = elements.controlOf(target);
    if (control?.matches('input[type=file]') && event.type === 'click') unseen.add('file-chooser');
    const { clientX, clientY } = event as MouseEvent;
    const isOnAim = !!aimed && (elements.contains(aimed, target) || (!!control && elements.contains(control, aimed)));
    // Scripted clicks come without a pointer. After a real press, they matter only if they forward it to its aim.
    if (event.type === 'click' && presses.length > 0 && (!isOnAim || presses.some((press) => press.isOnAim))) return;
    const hasText = [...target.childNodes].some((node) => node instanceof Text && node.data.trim());
    const beneath = control ? [] : elements.at(clientX, clientY).filter((other) => !elements.contains(other, target));
    const item = control ? undefined : elements.itemOf(target);
    const subject = control ?? item;
    const press: Press = {
      control: control && elements.describe(control),
      item: item && elements.describe(item),
      peers: (subject ? elements.peersOf(subject) : []).slice(0, 50).map((peer) => elements.describe(peer)),
      isOnAim,
      isBlank: !hasText && !target.closest('img, svg, canvas'),
      coversControl: beneath.some((other) => elements.controlOf(other)),
    };
    if (control) pressed.add(control);
    isOpaque ||= hidesItsInside(target);
    presses.push(press);
    announcePress(press);
  }

  function listen(types: string[], note: (event: Event, target: Element) => void): void {
    const seen = new WeakSet<Event>();
    const listener = (event: Event): void => {
      const [target] = event.composedPath();
      if (seen.has(event) || !(target instanceof Element)) return;
      seen.add(event);
      hasSeenEvent = true;
      note(event, target);
    };
    // Some events do not leave their shadow root.
    for (const source of [window, ...elements.roots.slice(1)]) {
      for (const type of types) source.addEventListener(type, listener, { capture: true, passive: true, signal: stop });
    }
  }

  function describeField(field: Element): Field {
    const before = states.get(field) ?? { value: '', isInvalid: false };
    const control = elements.describe(field);
    return {
      ...control,
      before: before.value,
      now: valueOf(field),
      isSecret: isSecret(field),
      isVisible: field.isConnected && elements.isShown(field) && Math.min(control.rect.width, control.rect.height) > 4,
      gotInput: gotInput.has(field),
      isInvalid: isInvalid(field) && !before.isInvalid,
    };
  }

  return {
    firstPress,
    begin(pointed) {
      aimed = pointed && elements.controlOf(pointed);
      focusedBefore = elements.focused();
      styledBefore = styledRects();
      isOpaque = !!pointed && hidesItsInside(pointed);
      for (const field of elements.all(FIELDS))
        states.set(field, { value: valueOf(field), isInvalid: isInvalid(field) });
      listen(['pointerdown', 'click'], notePress);
      listen(['keydown', 'beforeinput', 'input', 'change'], (event, target) => {
        if ((event as KeyboardEvent).key === 'Enter') submitted = true;
        if (target.matches(FIELDS)) gotInput.add(target);
      });
      listen(['wheel'], (_, target) => (isOpaque ||= hidesItsInside(target)));
      listen(['submit'], () => (submitted = true));
      listen(['copy', 'cut'], () => unseen.add('copy'));
      listen(['invalid'], (_, target) => invalid.set(target, (target as HTMLInputElement).validationMessage));
    },
    values: () => [...states.keys()].map((field) => (isSecret(field) ? '' : valueOf(field))).join(),
    secrets: () =>
      [...new Set([...states.keys(), ...gotInput])]
        .filter(isSecret)
        .flatMap((field) => [states.get(field)?.value ?? '', valueOf(field)])
        .filter(Boolean),
    report() {
      const focused = elements.focused();
      const isInvolved = (field: Element): boolean => {
        const before = states.get(field);
        const isTouched = field === aimed || pressed.has(field) || gotInput.has(field);
        return isTouched || valueOf(field) !== before?.value || (isInvalid(field) && !before.isInvalid);
      };
      const fields = [...new Set([...states.keys(), ...gotInput])].filter((field) => !elements.isIgnored(field));
      const mayBeInFrame = !hasSeenEvent && elements.all(FRAMES).some((frame) => elements.isOnScreen(frame));
      return {
        presses: [...presses],
        fields: fields.filter(isInvolved).slice(0, 50).map(describeField),
        focus: focused && { control: elements.describe(focused), isNew: focused !== focusedBefore },
        submitted,
        // Scripts check validity all the time; only a refused submission also moves the focus to the field.
        refusal: focused && invalid.get(focused),
        unseen: [...unseen],
        styled: [...styledBefore, ...styledRects()],
        isOpaque: isOpaque || (mayBeInFrame && !aimed) || !!focused?.matches(FRAMES),
      };
    },
  };
}

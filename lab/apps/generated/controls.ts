import { Random } from '../../support/random.js';

export const random = new Random(location.search);

type Child = Node | string;

export function make(tag: string, attributes: Record<string, string>, ...children: Child[]): HTMLElement {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

export function onClick(element: HTMLElement, react: (element: HTMLElement) => void): HTMLElement {
  element.addEventListener('click', (event) => {
    event.stopPropagation();
    react(element);
  });
  return element;
}

export const several = <T>(least: number, most: number, item: () => T): T[] =>
  Array.from({ length: random.int(least, most) }, item);
const NOUN =
  '{alerts|billing|calendar|comments|drafts|exports|folders|gift wrap|history|invoices|labels|members|notes|offers|privacy|receipts|reminders|shipping|storage|tags|updates|videos|warranty|archive|contacts|delivery|filters|language|payments|reports|security|themes|tickets|signature|inbox|spam|projects|reviews}';
const words = (template: string): string => random.expand(template).replace(/^./, (first) => first.toUpperCase());
export const noun = (): string => words(`{||||all|my|shared|recent|default} ${NOUN}`);
export const command = (): string =>
  words(`{add|edit|share|export|apply|view|move|rename|copy|send|order|follow|print} {|${NOUN}}`);
export const sentence = (): string =>
  words(
    `{Your|Our|The|Weekly|New} ${NOUN} {are ready for|need a look from|were shared with|now include} {the team|${NOUN}}`,
  );
export const line = (...children: Child[]): HTMLElement => make('div', { class: 'line' }, ...children);
const flip = (element: HTMLElement): boolean => element.classList.toggle('on');
const maybeOn = (name: string): string => `${name} ${random.chance(0.4) ? 'on' : ''}`;

export function button(
  label: string,
  react: (element: HTMLElement) => void,
  kind = random.pick(['', '', 'primary']),
): HTMLElement {
  return onClick(make('button', { class: kind }, label), react);
}

export function tick(label: string, kind = random.pick(['tick', 'switch', 'native'])): HTMLElement {
  if (kind === 'native')
    return make('input', { type: 'checkbox', 'aria-label': label, ...(random.chance(0.4) && { checked: '' }) });
  return onClick(make('span', { role: 'checkbox', class: maybeOn(kind), 'aria-label': label }), flip);
}

export function setting(): HTMLElement {
  const label = words(`{show|enable|allow|email me about|hide|sync} ${NOUN}`);
  return random.chance(0.5) ? line(tick(label), label) : make('div', { class: 'line spread' }, label, tick(label));
}

export function radios(): HTMLElement {
  const name = noun();
  return line(...several(2, 4, () => make('label', {}, make('input', { type: 'radio', name }), ` ${noun()}`)));
}

const ICONS = { star: '\uf005', like: '\uf004', pin: '\uf08d', bookmark: '\uf02e', flag: '\uf024', mute: '\uf0f3' };

export function iconToggle(): HTMLElement {
  const [name, glyph] = random.pick(Object.entries(ICONS));
  return onClick(
    make(
      'span',
      { role: 'button', class: maybeOn('icon'), 'aria-label': name },
      make('span', { 'aria-hidden': 'true' }, glyph),
    ),
    flip,
  );
}

export const count = (): HTMLElement => make('span', { class: 'count' }, `${random.int(1, 12)}`);
export const addTo = (counter: HTMLElement, by: number): string =>
  (counter.textContent = `${Number(counter.textContent) + by}`);

export function stepper(): HTMLElement {
  const value = count();
  return line(
    noun(),
    button('−', () => addTo(value, -1), ''),
    value,
    button('+', () => addTo(value, 1), ''),
  );
}

/** One of several items is active at a time. */
export function choice(
  tag: string,
  attributes: Record<string, string>,
  labels: string[],
  chosen: (label: string) => void,
): HTMLElement[] {
  const items = labels.map((label) =>
    onClick(make(tag, attributes, label), (item) => {
      if (item.classList.contains('active')) return;
      for (const other of items) other.classList.toggle('active', other === item);
      chosen(label);
    }),
  );
  items[0].classList.add('active');
  return items;
}

export function dropdown(): HTMLElement {
  const options = several(3, 6, noun).map((label) =>
    onClick(make('div', { role: 'option' }, label), () => {
      trigger.textContent = `${label} ▾`;
      menu.remove();
    }),
  );
  const menu = make('div', { class: 'menu' }, ...options);
  const trigger = button(`${noun()} ▾`, () => (menu.isConnected ? menu.remove() : trigger.after(menu)), '');
  return line(trigger);
}

export function field(): HTMLElement {
  const label = words('{name|email|title|city|subject|company|note|address|coupon|quantity|phone|website}');
  const id = `field${random.int(0, 1e9)}`;
  const input = make(random.chance(0.15) ? 'textarea' : 'input', {
    id,
    ...(random.chance(0.5) && { placeholder: `Your ${label.toLowerCase()}` }),
  });
  if (random.chance(0.3)) input.setAttribute('value', noun());
  return make('div', { class: 'line field' }, make('label', { for: id }, label), input);
}

export function openDialog(
  title: string,
  body: Child,
  confirm: string,
  kind: string,
  confirmed: () => void = () => undefined,
): void {
  const accept = (): void => {
    dialog.remove();
    confirmed();
  };
  const buttons = line(
    button('Cancel', () => dialog.remove(), ''),
    button(confirm, accept, kind),
  );
  const dialog = make('dialog', {}, make('h3', {}, title), body, buttons) as HTMLDialogElement;
  document.body.append(dialog);
  dialog.showModal();
}

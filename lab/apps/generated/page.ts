// A small working app, drawn by lot from the address's query.
import {
  addTo,
  button,
  choice,
  command,
  count,
  dropdown,
  field,
  iconToggle,
  line,
  make,
  noun,
  onClick,
  openDialog,
  radios,
  random,
  sentence,
  setting,
  several,
  stepper,
  tick,
} from './controls.js';
import { makeTheme } from './theme.js';

const main = make('main', {});
const basket = count();

function confirmDeletion(item: HTMLElement): void {
  const warning = random.pick([
    'This cannot be undone.',
    'Are you sure you want to remove it?',
    'You will not be able to get it back.',
  ]);
  openDialog(`Delete ${noun().toLowerCase()}?`, warning, 'Delete', 'danger', () => item.remove());
}

function commandButton(): HTMLElement {
  const label = command();
  switch (random.choose({ dialog: 2, view: 2, pressed: 2, relabel: 1, dead: 1.5 })) {
    case 'dialog':
      return button(label, () => openDialog(label, random.chance(0.5) ? field() : sentence(), 'Save', 'primary'));
    case 'view':
      return button(label, () => show(label));
    case 'pressed':
      return button(label, (self) => self.classList.toggle('on'), '');
    case 'relabel':
      return button(label, (self) => (self.textContent = self.textContent === label ? 'Undo' : label));
    case 'dead':
      return button(label, () => undefined);
  }
}

function submitButton(): HTMLElement {
  return button(random.pick(['Save', 'Submit', 'Continue', 'Send']), () => {
    const empty = [...main.querySelectorAll<HTMLInputElement>('.field input')].find(({ value }) => !value);
    if (!empty || random.chance(0.4)) return show(noun());
    if (!empty.nextSibling)
      empty.after(make('div', { class: 'error' }, `${empty.labels?.[0].textContent} is required`));
  });
}

const toolbar = (): HTMLElement => line(...several(2, 4, commandButton));

const VIEWS: (() => HTMLElement[])[] = [
  () => [...several(3, 6, setting), radios(), dropdown(), stepper(), toolbar()],
  () => [...several(2, 4, field), dropdown(), setting(), line(submitButton(), commandButton())],
  () => {
    const kind = random.pick(['tick', 'native']);
    const rows = several(4, 24, () => {
      const subject = sentence();
      const box = tick('select', kind);
      const row = make(
        'div',
        { class: 'row' },
        box,
        iconToggle(),
        make('b', {}, noun()),
        onClick(make('a', { href: '#' }, subject), () => show(subject)),
        make('small', {}, `Mar ${random.int(1, 28)}`),
      );
      box.addEventListener('click', () => row.classList.toggle('selected'));
      return row;
    });
    return [
      line(
        commandButton(),
        commandButton(),
        button('Delete', () => confirmDeletion(random.pick(rows))),
      ),
      ...rows,
    ];
  },
  () => {
    const card = (): HTMLElement =>
      make(
        'div',
        { class: 'card' },
        make('h4', {}, noun()),
        `$${random.int(4, 99)}.00`,
        line(
          button('Add to cart', () => addTo(basket, 1)),
          iconToggle(),
        ),
      );
    return [dropdown(), make('div', { class: 'cards' }, ...several(1, 9, card))];
  },
  () => {
    const panel = make('div', {}, ...several(1, 3, setting));
    const tabs = choice('span', { role: 'tab' }, several(2, 5, noun), () =>
      panel.replaceChildren(...several(1, 3, random.pick([setting, field]))),
    );
    return [
      make('div', {}, ...tabs),
      panel,
      ...several(1, 3, () => make('details', {}, make('summary', {}, noun()), sentence())),
    ];
  },
  () => [make('p', {}, `${several(1, 12, sentence).join('. ')}.`), toolbar()],
  () => [
    make(
      'div',
      { class: 'empty' },
      random.expand(
        '{No items yet|Nothing here|Your list is empty|No results|All caught up|No messages in this folder}',
      ),
    ),
  ],
];

function show(title: string): void {
  main.replaceChildren(make('h2', {}, title), ...random.weighted(VIEWS, (view) => (view === VIEWS.at(-1) ? 0.4 : 1))());
}

const sections = several(3, 9, noun);
document.head.append(make('style', {}, makeTheme(random)));
document.body.append(
  make(
    'header',
    {},
    make('b', {}, noun()),
    random.chance(0.5) ? make('input', { placeholder: 'Search' }) : '',
    iconToggle(),
    make('span', {}, 'Cart ', basket),
  ),
  make(
    'div',
    { class: 'shell' },
    random.chance(0.75) ? make('nav', {}, ...choice('a', { href: '#' }, sections, show)) : '',
    main,
  ),
);
document.addEventListener('click', (event) => (event.target as Element).closest('a') && event.preventDefault(), true);
show(sections[0]);

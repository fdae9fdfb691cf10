// A shop, a newspaper, a booking site, a map or a feed, drawn by lot from the address's query.
import { picture } from '../../record/page/ambient.js';
import { distinct, TRADES } from './catalogue.js';
import {
  addTo,
  button,
  choice,
  count,
  dropdown,
  field,
  iconToggle,
  line,
  make,
  onClick,
  openDialog,
  random,
  sentence,
  several,
  stepper,
  tick,
} from './controls.js';
import { makeTheme } from './theme.js';

const kind = random.pick(Object.keys(TRADES) as (keyof typeof TRADES)[]);
const trade = TRADES[kind];
const main = make('main', {});
const saved = count();
const command = random.expand(trade.command);
const pictureWidth = random.int(150, 260);
const inRows = kind === 'map' || kind === 'feed' || random.chance(0.35);

function photograph(width: number, height: number): HTMLElement {
  const canvas = picture(random, { width, height });
  canvas.style.cssText = 'display:block;max-width:100%;flex:none';
  return canvas;
}

const link = (label: string, follow: (label: string) => void): HTMLElement =>
  onClick(make('a', { href: '#' }, label), () => follow(label));
const paragraph = (): HTMLElement => make('p', {}, `${several(2, 7, sentence).join('. ')}.`);

/** Real pages often reword the link that led to them, or have no heading. */
function headingFor(title: string): HTMLElement {
  const words = { same: title, longer: random.expand(`{All|Top|Browse|} ${title} {|for you|| near you}`), none: '' };
  return make(random.pick(['h1', 'h2', 'h2']), {}, words[random.choose({ same: 7, longer: 2, none: 1 })]);
}

function visit(...content: HTMLElement[]): void {
  main.replaceChildren(...content);
  scrollTo(0, 0);
}

function commandFor(title: string): HTMLElement {
  const reactions = {
    count: () => addTo(saved, 1),
    relabel: (self: HTMLElement) => (self.textContent = random.expand('{Added|Selected|Saved|Following} ✓')),
    dialog: () => openDialog(title, random.chance(0.5) ? field() : sentence(), 'Continue', 'primary'),
  };
  return button(command, reactions[random.choose({ count: 2, relabel: 1, dialog: 2 })]);
}

function card(title: string): HTMLElement {
  const words = [make('h4', {}, link(title, showItem)), make('small', {}, random.expand(trade.detail))];
  const body = make('div', {}, ...words, line(commandFor(title), iconToggle()));
  const width = inRows ? pictureWidth / 2 : pictureWidth;
  return make('article', { class: inRows ? 'entry' : 'card' }, photograph(width, width * 0.7), body);
}

function showItem(title: string): void {
  const tabs = distinct('{Overview|Reviews|Details|Photos|Questions|Comments|Prices|About}', 4);
  const panel = make('div', {}, paragraph());
  const facts = make(
    'div',
    {},
    random.expand(trade.detail),
    stepper(),
    dropdown(),
    line(commandFor(title)),
    paragraph(),
  );
  visit(
    make('small', {}, link('Home', showList), ' › ', link(random.pick(sections), showList)),
    headingFor(title),
    make('div', { class: 'entry' }, photograph(random.int(240, 480), random.int(160, 300)), facts),
    make('div', {}, ...choice('span', { role: 'tab' }, tabs, () => panel.replaceChildren(paragraph()))),
    panel,
  );
}

function showList(title: string): void {
  const list = make('div', { class: inRows ? 'entries' : 'cards' });
  const fill = (): void => list.replaceChildren(...distinct(trade.item, random.int(3, 12)).map(card));
  const filter = (label: string): HTMLElement => {
    const box = tick(label, 'native');
    if (random.chance(0.5)) box.addEventListener('click', fill);
    return make('label', {}, box, ` ${label}`);
  };
  fill();
  const filters = make('aside', {}, ...distinct(trade.filters, 6).map(filter));
  const hero = kind !== 'map' && random.chance(0.3) ? [photograph(1400, random.int(80, 260))] : [];
  const form =
    kind === 'booking'
      ? [
          line(
            field(),
            stepper(),
            button('Search', () => showList('Results')),
          ),
        ]
      : [];
  const beside = kind === 'map' ? [photograph(620, 560)] : [];
  const pages = line(...choice('span', { role: 'tab' }, ['1', '2', '3', '4'], fill), dropdown());
  visit(...hero, headingFor(title), ...form, pages, make('div', { class: 'columns' }, filters, list, ...beside));
}

function searchField(): HTMLElement {
  const input = make('input', { placeholder: random.expand('{Search|Search the site|What are you looking for?}') });
  input.addEventListener('keydown', ({ key }) => {
    if (key !== 'Enter') return;
    input.closest('.overlay')?.remove();
    const query = (input as HTMLInputElement).value;
    if (random.chance(0.8)) showList(`Results for "${query}"`);
    else visit(make('div', { class: 'empty' }, `No results for "${query}"`));
  });
  return input;
}

/** Nearly empty, and still a success. */
function openSearch(): void {
  const overlay = make(
    'div',
    { class: 'overlay' },
    searchField(),
    ' ',
    link('Cancel', () => overlay.remove()),
  );
  document.body.append(overlay);
  overlay.querySelector('input')?.focus();
}

function consent(): HTMLElement {
  const answers = distinct('{Accept all|Reject all|Got it|Only necessary}', 2);
  const bar = make('div', { class: 'consent' }, 'We use cookies to improve your experience.');
  bar.append(line(...answers.map((answer) => button(answer, () => bar.remove()))));
  return bar;
}

const sections = distinct(trade.sections, random.int(4, 9));
const layout = `
  main{max-width:none} h4{margin:6px 0} h4 a:hover,small a:hover{text-decoration:underline} .card{width:${pictureWidth + 22}px}
  nav{display:flex;width:auto;min-height:0;overflow:hidden;white-space:nowrap} .columns,.entry{display:flex;gap:18px;align-items:flex-start}
  .entry{margin-bottom:14px} .entries{min-width:300px} aside{flex:none;display:grid;gap:${random.int(4, 12)}px}
  .overlay{position:fixed;inset:0;z-index:5;padding:${random.int(10, 90)}px 16px;text-align:center;background:Canvas}
  .consent{position:fixed;inset:auto 0 0;padding:14px;background:Canvas;box-shadow:0 0 9px #0005}
  @media(max-width:600px){aside{display:none} main>.entry{display:block}}`;
document.head.append(make('style', {}, makeTheme(random) + layout));
document.body.append(
  make(
    'header',
    {},
    make('b', {}, random.expand(trade.brand)),
    random.chance(0.6) ? searchField() : link('Search', openSearch),
    link('Sign in', (label) => openDialog(label, field(), 'Continue', 'primary')),
    make('span', {}, `${kind === 'shop' ? 'Cart' : 'Saved'} `, saved),
  ),
  make('nav', {}, ...choice('a', { href: '#' }, sections, showList)),
  main,
  random.chance(0.3) ? consent() : '',
);
document.addEventListener('click', (event) => (event.target as Element).closest('a') && event.preventDefault(), true);
showList(sections[0]);

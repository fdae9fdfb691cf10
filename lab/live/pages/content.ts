import { COMMANDS, FIELDS, PLACES, type Concept } from '../wording.js';
import { control, field, labelStyle, valueFor } from './controls.js';
import { escapeHtml, times, type Draft } from './draft.js';

/** A message as one element's whole text, now and then with a word set off. */
export function phrase(page: Draft, text: string): string {
  const words = text.split(' ').map(escapeHtml);
  if (words.length > 3 && page.random.chance(0.12)) {
    const index = page.random.int(0, words.length - 1);
    const word = words[index];
    words[index] = page.random.pick([`<b>${word}</b>`, `<a href="/help" data-routed>${word}</a>`, `<em>${word}</em>`]);
  }
  return words.join(' ');
}

export const heading = (page: Draft, concept: Concept, tag = 'h2'): string =>
  `<${tag}>${escapeHtml(page.label(concept))}</${tag}>`;

export const paragraph = (page: Draft): string => `<p>${phrase(page, page.message('content'))}</p>`;

export function form(page: Draft, concepts = page.concepts(FIELDS, page.random.int(1, 3)), filled = true): string {
  const style = labelStyle(page);
  const input = (concept: Concept) => (attributes: string) =>
    `<input ${attributes} type="${concept === 'password' ? 'password' : 'text'}" value="${filled ? escapeHtml(valueFor(page, concept)) : ''}">`;
  return concepts.map((concept) => field(page, concept, { style, input: input(concept) })).join('');
}

export const signInForm = (page: Draft): string =>
  form(page, [page.random.pick(['email', 'username'] as const), 'password'], false) + control(page, 'signIn');

export function menu(page: Draft): string {
  const role = page.random.chance(0.5);
  const items = page
    .concepts(page.random.pick([COMMANDS, PLACES]), page.random.int(2, 5))
    .map(
      (concept) => `<div class="line link"${role ? ' role="menuitem"' : ''}>${escapeHtml(page.label(concept))}</div>`,
    );
  return `<div class="box menu"${role ? ' role="menu"' : ''}>${items.join('')}</div>`;
}

/** Dated like rows. Some may quote real refusals, which here are only history. */
export function records(page: Draft, refusals = 0): string {
  const { random } = page;
  const rows = times(random.int(3, 6), () => [
    page.date(),
    phrase(
      page,
      page.message(random.chance(refusals) ? 'refusal' : random.pick(['content', 'content', 'confirmation'])),
    ),
    escapeHtml(page.person()),
  ]);
  const joined = (make: (cells: string[]) => string) => rows.map(make).join('');
  return random.pick([
    `<table>${joined((cells) => `<tr><td>${cells.join('</td><td>')}</td></tr>`)}</table>`,
    `<ul>${joined(([date, text]) => `<li><time class="dim">${date}</time> <span>${text}</span></li>`)}</ul>`,
    `<div style="font-family:monospace">${joined(([date, text]) => `<div class="row"><span>${date}</span><span>${text}</span></div>`)}</div>`,
    `<div>${joined(([date, text, who]) => `<div class="line"><b>${who}</b> <small>${date}</small><div>${text}</div></div>`)}</div>`,
  ]);
}

/** Ordinary content of a page or a panel. */
export function content(page: Draft): string {
  const { random } = page;
  const things = page.shuffled(page.words.things).slice(0, random.int(2, 6)).map(escapeHtml);
  const fact = (concept: Concept) =>
    `<dt class="dim">${escapeHtml(page.label(concept))}</dt><dd>${escapeHtml(valueFor(page, concept))}</dd>`;
  return random.pick([
    () => `<article><h3>${things[0]}</h3>${times(random.int(1, 4), () => paragraph(page)).join('')}</article>`,
    () => paragraph(page),
    () =>
      `<div class="cards">${things.map((thing) => `<div class="box"><div class="pic"></div><b>${thing}</b><div>${page.price()}</div></div>`).join('')}</div>`,
    () =>
      `<table>${things.map((thing) => `<tr><td>${thing}</td><td>${page.date()}</td><td>${page.price()}</td></tr>`).join('')}</table>`,
    () => `<ul>${things.map((thing) => `<li><a href="/item" data-routed>${thing}</a></li>`).join('')}</ul>`,
    () => `<dl>${page.concepts(['email', 'phone', 'date', 'price', 'website', 'quantity'], 3).map(fact).join('')}</dl>`,
    () => `<div>${form(page)}${control(page, 'save')}</div>`,
    () => records(page),
  ])();
}

/** A sign that something is loading. */
export function loader(page: Draft, mayBeBlank = true): string {
  const { random } = page;
  const words = `<span>${phrase(page, page.message('wait'))}</span>`;
  const aria = random.pick(['', '', ' role="status"', ' aria-busy="true"']);
  const signs = {
    words,
    spinner: `<span class="spin"${random.pick(['', ' role="progressbar"'])}></span>`,
    both: `<span class="spin"></span> ${words}`,
    skeleton: times(random.int(3, 7), () => `<div class="bone" style="width:${random.int(40, 100)}%"></div>`).join(''),
    bar: `<progress></progress>${random.pick(['', ` ${words}`])}`,
    blank: '',
  };
  const sign = random.choose({ words: 4, spinner: 2, both: 3, skeleton: 2.5, bar: 1, blank: mayBeBlank ? 1.2 : 0 });
  return `<div${sign !== 'skeleton' && random.chance(0.5) ? ' class="mid"' : ''}${aria}>${signs[sign]}</div>`;
}

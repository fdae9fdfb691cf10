import { COMMANDS, type Concept } from '../wording.js';
import { content, form, heading, menu, paragraph } from './content.js';
import { control, controlStyle, type ControlStyle } from './controls.js';
import { openDialog } from './display.js';
import { escapeHtml, js, type Draft, type Intent } from './draft.js';
import { intend } from './naming.js';

// prettier-ignore
export const WRITES: Concept[] = [
  'save', 'save', 'submit', 'send', 'apply', 'confirm', 'delete', 'add', 'create', 'publish', 'archive', 'restore',
  'subscribe', 'unsubscribe', 'invite', 'approve', 'reject', 'block', 'report', 'enable', 'disable', 'addToCart',
  'buyNow', 'book', 'pay', 'register', 'cancel', 'move', 'import', 'share', 'follow',
];

interface ButtonOptions {
  concept?: Concept;
  style?: ControlStyle;
  attributes?: string;
}

/** The meant control, rightly hit, in a form, a card or a toolbar. `#near` is a place for a message beside it. */
export function meantButton(
  page: Draft,
  options: ButtonOptions = {},
): { body: string; intent: Intent; concept: Concept } {
  const { random } = page;
  const { concept = random.pick(WRITES), style = controlStyle(page), attributes } = options;
  const controls = page
    .shuffled(page.concepts(COMMANDS, random.int(1, 3), [concept]))
    .map((one) => control(page, one, one === concept ? { style, hit: true, attributes } : { style }));
  const bar = `<div class="row" style="justify-content:${random.pick(['start', 'start', 'end'])}">${controls.join('')}</div>`;
  const item = page.thing();
  const title = escapeHtml(item);
  const near = '<div id="near"></div>';
  const setting = random.choose({ form: 4, card: 2, toolbar: 1.5, line: 1.5, post: 1 });
  const body = {
    form: () =>
      `<form class="${random.pick(['box', ''])}">${form(page)}${random.pick([near + bar, bar + near])}</form>`,
    card: () =>
      `<div class="box" style="max-width:480px"><div class="pic"></div><h3>${title}</h3><p>${page.price()}</p>${bar}${near}</div>`,
    toolbar: () => `<div role="toolbar">${bar}</div>${near}<div class="box">${content(page)}</div>`,
    line: () =>
      `<div class="box row"><div class="grow"><b>${title}</b><div class="dim">${page.date()}</div></div>${bar}</div>${near}`,
    post: () => `<article class="box"><b>${escapeHtml(page.person())}</b>${paragraph(page)}${bar}${near}</article>`,
  }[setting]();
  const inRow = (setting === 'card' || setting === 'line') && random.chance(0.4);
  const intent = inRow
    ? intend(page, 'inRow', concept, { item })
    : intend(page, style === 'link' ? 'link' : 'button', concept);
  return { body, intent, concept };
}

/** A visible result that needs no message. */
export interface Effect {
  html: string;
  apply: string;
  undo: string;
}

/** A change of stored data. */
export function dataEffect(page: Draft): Effect {
  const { random } = page;
  const [first, second, third] = page
    .shuffled(page.words.things)
    .map((thing) => `<div class="line">${escapeHtml(thing)}</div>`);
  const count = random.int(0, 40);
  const counted = escapeHtml(page.label(random.pick(['orders', 'files', 'members', 'quantity'])));
  const tag = (text: string) => `<span class="tag">${escapeHtml(text)}</span>`;
  const [before, after] = random.pick([
    [first + second, first + second + third],
    [first + second + third, first + third],
    ['', `<div class="line"><b>${escapeHtml(page.person())}</b> <small>${page.date()}</small>${paragraph(page)}</div>`],
    [`${counted} ${tag(String(count))}`, `${counted} ${tag(String(count + 1))}`],
    [`${first}<b>${page.price()}</b>`, `${first}<b>${page.price()}</b>`],
    [first, `${first}${tag(`✓ ${page.date()}`)}`],
    [first + second, `<s class="dim">${first}</s>${second}`],
  ]);
  return {
    html: `<div id="out">${before}</div>`,
    apply: `fill('#out', ${js(after)});`,
    undo: `fill('#out', ${js(before)});`,
  };
}

/** Code that opens something for the control: a dialog, a menu, a drawer or a section. */
export function opening(page: Draft, concept: Concept): string {
  const title = page.random.chance(0.7) ? heading(page, concept, 'h3') : '';
  return page.random.pick([
    () => openDialog(page, title + form(page, undefined, false), ['cancel', 'confirm']),
    () => `put('#at', ${js(menu(page))}, 'afterend').style.translate = '0 60%';`,
    () =>
      `put('#layer', ${js(`<div class="float box" style="inset:0 0 0 auto;width:400px;margin:0">${title}${content(page)}</div>`)});`,
    () => `put('#stage', ${js(`<div class="box">${title}${content(page)}</div>`)});`,
  ])();
}

import type { Concept } from '../wording.js';
import { phrase } from './content.js';
import { control } from './controls.js';
import { query } from './delivery.js';
import { js, type Draft } from './draft.js';
import { documentOf } from './shell.js';

const MAX_ADDRESS = 11_000;

/** A message in a colour and a role that only lean towards its meaning. */
export function notice(page: Draft, text: string, bad: boolean, bare = false): string {
  const { random } = page;
  const colour = random.choose({ plain: 4, blue: 1, amber: 1, red: bad ? 3 : 1.2, green: bad ? 0.8 : 2.6 });
  const aria = random.choose({
    '': 5,
    'role="alert"': bad ? 2.5 : 1.5,
    'role="status"': bad ? 1.5 : 2.5,
    'aria-live="polite"': 1,
  });
  const words = phrase(page, text);
  const closer = control(page, 'close', { style: 'ariaIcon' });
  const inner = !bare && random.chance(0.25) ? `<span>${words}</span> ${closer}` : words;
  return `<div class="note ${colour}${bare ? ' bare' : ''}" ${aria}>${inner}</div>`;
}

export function openDialog(page: Draft, html: string, buttons: Concept[] = ['close']): string {
  const inner = `${html}<p class="row">${buttons.map((concept) => control(page, concept)).join('')}</p>`;
  if (page.random.chance(0.3)) return `put('#layer', ${js(`<dialog class="box">${inner}</dialog>`)}).showModal();`;
  const role = page.random.pick(['', 'role="dialog"', 'role="dialog" aria-modal="true"', 'role="alertdialog"']);
  return `put('#layer', ${js(`<div class="veil"><div class="box" ${role}>${inner}</div></div>`)});`;
}

export function toast(page: Draft, html: string, brief = false): string {
  const place = page.random.expand('{top:16px|top:70px|bottom:20px};{right:20px|left:20px|left:36%}');
  const shown = `const toast = put('#layer', ${js(`<div class="float" style="${place}">${html}</div>`)});`;
  return `{${shown}${brief ? `setTimeout(() => toast.remove(), ${page.random.int(150, 700)});` : ''}}`;
}

const VIEWS = { view: 3, route: 3, screen: 1, document: 3 };
export type View = keyof typeof VIEWS;
export const viewKind = (page: Draft): View => page.random.choose(VIEWS);

/** Code that replaces the view, the whole screen or the document. */
export function goTo(page: Draft, html: string, kind = viewKind(page), path = 'result'): string {
  if (kind === 'document') {
    const address = `/html?body=${query(documentOf(page, html, page.random.chance(0.7)))}`;
    if (address.length < MAX_ADDRESS) return `top.location.href = ${js(address)};`;
  }
  const route = kind === 'view' ? '' : `top.history.pushState(null, '', '/${path}');`;
  if (kind === 'screen') return `${route} top.document.body.innerHTML = ${js(`<main>${html}</main>`)};`;
  return `${route} fill('#view', ${js(html)});`;
}

const SMALL_DISPLAYS = { toast: 4, brief: 2, banner: 3, inline: 3 };
const DISPLAYS = { ...SMALL_DISPLAYS, dialog: 2, alert: 1, label: 1, panel: 1.5, view: 2.5 };

/** Code that shows a message. A `small` display leaves the page in sight. */
export function display(page: Draft, text: string, bad: boolean, size: 'small' | 'any' = 'any'): string {
  const { random } = page;
  const way = random.choose((size === 'small' ? SMALL_DISPLAYS : DISPLAYS) as typeof DISPLAYS);
  const note = notice(
    page,
    text,
    bad,
    way !== 'toast' && way !== 'brief' && random.chance(way === 'banner' ? 0.15 : 0.65),
  );
  const onward = random.chance(0.5)
    ? control(page, random.pick(['back', 'home', 'close', 'help']), { style: 'link' })
    : '';
  const whole = `<div class="mid">${random.chance(0.5) ? note : `<h2>${phrase(page, text)}</h2>`}${onward}</div>`;
  return {
    toast: () => toast(page, note),
    brief: () => toast(page, note, true),
    banner: () => `fill('#top', ${js(note)});`,
    inline: () => `put($('#near') ? '#near' : '#stage', ${js(note)});`,
    dialog: () => openDialog(page, note, random.pick([['close'], ['confirm'], ['back', 'help']])),
    alert: () => `alert(${js(text)});`,
    label: () => `relabel(${js(phrase(page, text))});`,
    panel: () => `fill('#stage', ${js(`<div class="box">${whole}</div>`)});`,
    view: () => goTo(page, whole),
  }[way]();
}

// Lists that a script draws from its data, as frameworks do, and the boxes and hovers that come with them.
import type { Action, Outcome } from '../../../../src/core/types.js';
import { TOGGLES } from '../../wording.js';
import { content } from '../content.js';
import { control, controlStyle } from '../controls.js';
import { display } from '../display.js';
import { escapeHtml, js, type Draft, type Situation } from '../draft.js';
import { intend } from '../naming.js';
import { hitIndex } from './neighbours.js';

const EXPECTED = {
  works: ['success'],
  wrong: ['wrong-target'],
  dead: ['no-op'],
  undone: ['no-op', 'page-error'],
  refused: ['page-error'],
} satisfies Record<string, Outcome[]>;

const UNSEEN = 'position:absolute;width:1px;height:1px;overflow:hidden;clip:rect(0 0 0 0)';
const MARK =
  '.mark{display:inline-block;width:22px;height:22px;border:2px solid;cursor:pointer}:checked+.mark,:checked+* .mark{background:currentColor}';

/** The ways in which pages dress a checkbox. `{at}` marks what is pressed, `{box}` the input, and `{id}` is its id. */
const DRESSES = {
  plain: '<input {at} {box} aria-label="{label}">',
  nameless: '<input {at} {box}>',
  transparent:
    '<input {at} {box} style="opacity:0;position:absolute;margin:0;width:24px;height:24px"><i class="mark"></i>',
  hiddenLabel: '<label><input {at} {box}><span hidden>{label}</span></label>',
  unseenLabel: `<label><input {at} {box}><span style="${UNSEEN}">{label}</span></label>`,
  hiddenInput:
    '<input id="{id}" {box} hidden><label {at} for="{id}"><i class="mark"></i><span hidden>{label}</span></label>',
  unseenBoth: `<input id="{id}" {box} style="${UNSEEN}"><label {at} for="{id}" class="mark" style="font-size:0">{label}</label>`,
  forwarded:
    '<input {box} hidden><label {at} onclick="previousSibling.click()" style="font-size:0"><i class="mark"></i>{label}</label>',
};

const titlesOf = (page: Draft): string[] =>
  page.shuffled(page.random.chance(0.7) ? page.words.things : page.words.people).slice(0, 7);

/** Code that lets an event through, drops it, takes its effect back or refuses it, perhaps before any other listener. */
function guard(page: Draft, variant: keyof typeof EXPECTED, event: string, undo: string): string {
  const { random } = page;
  const stop = 'event.preventDefault(); event.stopPropagation();';
  const later = (code: string, ms = page.delay()): string => `setTimeout(() => {${code}}, ${ms});`;
  const praise = random.chance(0.25) ? later(display(page, page.message('confirmation'), false, 'small')) : '';
  const refusal = display(page, page.message('refusal'), true, 'small');
  const code = {
    works: praise,
    wrong: praise,
    dead: stop,
    undone: later(undo, random.int(250, 1000)),
    refused: random.chance(0.7) ? stop + later(refusal) : later(undo + refusal),
  }[variant];
  const isOther = event === 'keydown' ? `if (event.key !== 'Enter') return;` : '';
  return `let struck = false; ${random.pick(['window', 'root'])}.addEventListener('${event}', (event) => {
    ${isOther} if (struck) return; struck = true; ${code} }, true);`;
}

export const drawnList: Situation = (page) => {
  const { random } = page;
  const deed = random.choose({ tick: 3, tickAll: 1.6, remove: 2, add: 2.5, rename: 1.5 });
  const isTyped = deed === 'add' || deed === 'rename';
  const mayMiss = deed === 'tick' || deed === 'remove';
  const variant = page.variant({ works: 5, wrong: mayMiss ? 2.5 : 0, dead: 1, undone: 3, refused: 1.5 });
  page.variantName = `${deed}-${variant}`;
  const [text, ...others] = titlesOf(page);
  const titles = others.slice(0, random.int(2, 6));
  const meant = random.int(0, titles.length - 1);
  const hit = hitIndex(page, titles.length, meant, variant !== 'wrong');
  const items = titles.map((title, key) => ({
    key,
    title: escapeHtml(title),
    isOn: key !== hit && random.chance(0.3),
  }));
  const dress = (): string => random.pick(Object.values(DRESSES));
  const [whole, each] = page.concepts(['approve', 'archive', 'enable', 'pin', 'follow', 'confirm', 'apply'], 2);
  const parts = {
    box: dress().replaceAll('{label}', escapeHtml(page.label(each))),
    all: dress().replaceAll('{label}', escapeHtml(page.label(whole))),
    remove: control(page, 'delete', { style: controlStyle(page), attributes: '{at} data-remove' }),
    count: random.pick(['', `{on} / {all}`, `${page.label('overview')}: {on}`, `{all} ${page.label('files')}`]),
    clear: random.chance(0.4) ? control(page, 'restore') : '',
  };
  const isRedrawn = random.chance(0.6);
  const script = `const parts = ${js(parts)}, first = ${js(items)}, deed = '${deed}';
    let items = structuredClone(first), edited = deed === 'rename' ? ${hit} : -1;
    const mark = (html, isAt) => html.replace('{at}', isAt ? 'id="at"' : '');
    const box = (html, id, isOn, isAt) => mark(html, isAt).replaceAll('{id}', 'box' + id).replace('{box}', 'type="checkbox" data-box="' + id + '"' + (isOn ? ' checked' : ''));
    const row = ({ key, title, isOn }) => '<li class="line row' + (isOn ? ' dim' : '') + '" data-key="' + key + '">' + (key === edited
      ? '<input class="in" id="at" value="' + title + '" onclick="select()">'
      : box(parts.box, key, isOn, deed === 'tick' && key === ${hit}) + '<span class="grow">' + title + '</span>' + mark(parts.remove, deed === 'remove' && key === ${hit})) + '</li>';
    const count = () => { const on = items.filter((item) => item.isOn).length;
      fill('#count', '<span>' + parts.count.replace('{on}', on).replace('{all}', items.length) + '</span>' + (on ? parts.clear : '')); };
    const draw = () => { fill('#list', items.map(row).join('')); count(); };
    fill('#all', box(parts.all, 'all', false, deed === 'tickAll'));
    draw();
    ${guard(page, variant, isTyped ? 'keydown' : 'click', `items = structuredClone(first); $('#all input').checked = false; draw();`)}
    const itemAt = (target) => items.find(({ key }) => key == target.closest('li')?.dataset.key);
    $('#stage').addEventListener('change', ({ target }) => {
      if (!target.dataset.box) return;
      for (const item of itemAt(target) ? [itemAt(target)] : items) item.isOn = target.checked;
      if (${isRedrawn} || !itemAt(target)) return draw();
      target.closest('li').classList.toggle('dim'); count();
    });
    $('#stage').addEventListener('click', ({ target }) => {
      if (!target.closest('[data-remove]')) return;
      const gone = itemAt(target); items = items.filter((item) => item !== gone);
      if (${isRedrawn}) return draw();
      target.closest('li').remove(); count();
    });
    $('#stage').addEventListener('keydown', ({ key, target }) => {
      if (key !== 'Enter') return;
      if (edited >= 0) { itemAt(target).title = target.value; edited = -1; }
      else { items.push({ key: 99, title: target.value }); target.value = ''; }
      draw();
    });`;
  const entry = `<input class="in" ${deed === 'add' ? 'id="at"' : ''} placeholder="${escapeHtml(page.label('title'))}">`;
  const inRow = { item: titles[meant] };
  const intents = {
    tick: () => intend(page, 'inRow', each, random.chance(0.5) ? { ...inRow, exact: 'checkbox' } : inRow),
    tickAll: () => intend(page, 'toggle', whole),
    remove: () => intend(page, 'inRow', 'delete', inRow),
    add: () => intend(page, 'field', 'title'),
    rename: () => intend(page, 'inRow', 'rename', inRow),
  };
  const action: Action = isTyped ? { type: 'type', text, key: 'Enter' } : { type: 'click' };
  return {
    body: `<style>${MARK}</style><div class="box"><div class="row"><span id="all"></span>${entry}</div>
      <ul id="list" style="padding:0"></ul><div id="count" class="row"></div></div>`,
    // The element that is aimed at is drawn by the script, so the page's other scripts must come after it.
    opening: script,
    action,
    intent: intents[deed](),
    needs: 'target',
    expect: EXPECTED[variant],
    topLevel: true,
  };
};

/** Settings whose boxes are dressed, with their words beside them. */
export const dressedBox: Situation = (page) => {
  const { random } = page;
  const variant = page.variant({ works: 5, wrong: 2.5, dead: 1, undone: 1.5, refused: 1 });
  const concepts = page.concepts([...TOGGLES, 'notifications', 'messages', 'history', 'mute'], random.int(2, 4));
  const meant = random.int(0, concepts.length - 1);
  const hit = hitIndex(page, concepts.length, meant, variant !== 'wrong');
  const dress = random.pick(Object.values(DRESSES));
  const isWorded = !dress.includes('{label}') || random.chance(0.5);
  const lines = concepts.map((concept, index) => {
    const label = escapeHtml(page.label(concept));
    const box = dress
      .replaceAll('{label}', label)
      .replaceAll('{id}', page.id())
      .replace('{box}', `type="checkbox" ${random.chance(0.3) ? 'checked' : ''}`)
      .replace('{at}', index === hit ? 'id="at"' : '');
    return `<div class="line row">${box}${isWorded ? `<span>${label}</span>` : ''}</div>`;
  });
  return {
    body: `<style>${MARK}</style><form class="box" id="choices">${lines.join('')}</form>`,
    script: guard(page, variant, 'click', `$('#choices').reset();`),
    intent: intend(page, 'toggle', concepts[meant]),
    needs: 'target',
    expect: EXPECTED[variant],
  };
};

/** How a row's tools are put away, and how a hover brings them out. */
const HIDINGS = [
  ['display:none', 'display:inline'],
  ['visibility:hidden', 'visibility:visible'],
  ['opacity:0;transition:opacity .15s', 'opacity:1'],
  ['translate:300px;transition:translate .15s', 'translate:0'],
];

export const hoveredRow: Situation = (page) => {
  const { random } = page;
  const variant = page.variant({ works: 6, wrong: 2, dead: 2.5 });
  const titles = titlesOf(page).slice(0, random.int(variant === 'wrong' ? 2 : 1, 5));
  const meant = random.int(0, titles.length - 1);
  const hit = hitIndex(page, titles.length, meant, variant !== 'wrong');
  const [hidden, shown] = random.pick(HIDINGS);
  const style = random.chance(0.5) ? 'namelessIcon' : controlStyle(page);
  const tools = page.concepts(['delete', 'edit', 'share', 'archive', 'more'], random.int(1, 3));
  const box = random.pick(['', '<input type="checkbox">']);
  const rows = titles.map(
    (title, index) =>
      `<li class="line row" ${index === hit ? 'id="at"' : ''} style="overflow:hidden;min-height:48px">${box}<span class="grow">${escapeHtml(title)}</span>` +
      `<span class="tools">${tools.map((tool) => control(page, tool, { style })).join('')}</span></li>`,
  );
  const css = `.tools{${hidden}}${variant === 'dead' ? '' : `li:hover .tools{${shown}}`}${random.pick(['', 'li:hover{background:#8882}'])}`;
  const { task } = intend(page, 'inRow', tools[0], { item: titles[meant] });
  return {
    body: `<style>${css}</style><ul class="box">${rows.join('')}</ul>${random.chance(0.3) ? content(page) : ''}`,
    action: { type: 'hover' },
    intent: { target: random.expand('{the |}{row |item |entry |}') + titles[meant], task },
    needs: 'target',
    expect: EXPECTED[variant],
  };
};

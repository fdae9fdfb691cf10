// Tables whose words mislead: past errors that are only history, and headers that share a field's name.
import type { Action } from '../../../../src/core/types.js';
import { FIELDS, type Concept } from '../../wording.js';
import { content, heading, phrase } from '../content.js';
import { control, controlStyle, valueFor } from '../controls.js';
import { delivery } from '../delivery.js';
import { display, goTo } from '../display.js';
import { escapeHtml, js, times, type Draft, type Situation } from '../draft.js';
import { intend } from '../naming.js';
import { onClick } from '../runtime.js';
import { hitIndex } from './neighbours.js';

const RECORDS: Concept[] = ['history', 'notifications', 'messages', 'orders', 'overview', 'details', 'files'];

/** Runs, deliveries or log entries, of which many went wrong. */
function pastEvents(page: Draft): string {
  const { random } = page;
  const share = random.pick([0.3, 0.6, 1]);
  const colour = random.pick(['', 'color:#c62828', 'color:#b00020;font-weight:600', 'background:#fdd;color:#900']);
  const firstNumber = random.int(10, 9000);
  const keyOf = random.pick([
    (index: number) => `#${firstNumber - index}`,
    () => page.date(),
    () => escapeHtml(page.thing()),
    () => `${random.int(10, 23)}:${random.int(10, 59)}`,
  ]);
  const rows = times(random.int(2, 7), (index) => {
    const isBad = index === 0 || random.chance(share);
    const text = phrase(page, page.message(isBad ? random.choose({ refusal: 5, missing: 1 }) : 'confirmation'));
    return [keyOf(index), `<span style="${isBad ? colour : ''}">${text}</span>`];
  });
  const joined = (make: (cells: string[]) => string): string => page.shuffled(rows).map(make).join('');
  const header = `<tr><th>${escapeHtml(page.label('date'))}</th><th>${escapeHtml(page.label('details'))}</th></tr>`;
  return random.pick([
    `<table>${joined((cells) => `<tr><td>${cells.join('</td><td>')}</td></tr>`)}</table>`,
    `<table>${header}${joined((cells) => `<tr><td>${cells.join('</td><td>')}</td></tr>`)}</table>`,
    `<ul>${joined((cells) => `<li>${cells.join(' ')}</li>`)}</ul>`,
    `<div>${joined(([key, text]) => `<div class="line row"><b>${key}</b>${text}</div>`)}</div>`,
  ]);
}

export const pastErrors: Situation = (page) => {
  const { random } = page;
  const isRefused = page.variant({ listed: 7, refused: 3 }) === 'refused';
  const concept = random.pick(RECORDS);
  const style = controlStyle(page, 'named');
  const controls = page
    .shuffled(page.concepts(['settings', 'help', 'profile', 'members', 'billing'], random.int(1, 3), [concept]))
    .map((place) => control(page, place, { style, hit: place === concept }));
  const list = (random.chance(0.5) ? heading(page, concept) : '') + pastEvents(page);
  const arrive = random.chance(0.7) ? `fill('#pane', ${js(list)});` : goTo(page, list, undefined, concept);
  const text = page.message('refusal');
  const first = random.pick([() => '', () => content(page), () => pastEvents(page)])();
  return {
    body: `<div class="row">${controls.join('')}</div><div id="near"></div><div class="box" id="pane">${first}</div>`,
    script: onClick(delivery(page, 'read') + (isRefused ? display(page, text, true) : arrive)),
    intent: intend(page, random.pick(['tab', 'button', 'link']), concept),
    expect: [isRefused ? 'page-error' : 'success'],
    says: isRefused ? text : undefined,
  };
};

/** A grid's row of fields and boxes. Only their columns name them, and the headers may lie in a table of their own. */
export const editedRow: Situation = (page) => {
  const { random } = page;
  const isHeaderApart = random.chance(0.6);
  // Where nothing ties a field to its header, a miss leaves no trace to learn from.
  const variant = page.variant({ works: 6, wrong: isHeaderApart ? 0 : 5, dead: 1 });
  const fields = page.concepts(
    FIELDS.filter((name) => name !== 'password'),
    random.int(2, 3),
  );
  const columns = page.shuffled(
    page.concepts(['enable', 'archive', 'approve', 'newsletter'], fields.length + 1, fields),
  );
  const meant = random.int(0, columns.length - 1);
  const hit = hitIndex(page, columns.length, meant, variant !== 'wrong');
  const isBox = (index: number): boolean => !fields.includes(columns[index]);
  const rowOf = (tag: string, cell: (index: number) => string): string =>
    `<tr>${columns.map((_, index) => `<${tag}>${cell(index)}</${tag}>`).join('')}</tr>`;
  const inputs = (marked?: number): string =>
    rowOf(
      'td',
      (index) =>
        `<input ${index === marked ? 'id="at"' : ''} ${isBox(index) ? 'type="checkbox"' : 'class="in" style="width:90%"'}>`,
    );
  const style = random.pick(['link', 'role', 'div'] as const);
  const header =
    rowOf('th', (index) => control(page, columns[index], { style })) + (random.chance(0.5) ? inputs() : '');
  const stored = times(random.int(1, 4), () =>
    rowOf('td', (index) =>
      isBox(index) ? '<input type="checkbox" disabled>' : escapeHtml(valueFor(page, columns[index])),
    ),
  );
  const rows = page.shuffled([inputs(hit), ...stored]).join('');
  const table = (inner: string): string => `<table style="table-layout:fixed;width:100%">${inner}</table>`;
  const action: Action = isBox(hit) ? { type: 'click' } : { type: 'type', text: valueFor(page, columns[meant]) };
  return {
    body: `<div class="box">${isHeaderApart ? table(header) + table(rows) : table(header + rows)}</div>`,
    script:
      variant === 'dead'
        ? `for (const type of ['click', 'beforeinput']) at.addEventListener(type, (event) => event.preventDefault());`
        : '',
    action,
    intent: intend(page, isBox(meant) ? 'toggle' : 'field', columns[meant]),
    needs: 'target',
    expect: [({ works: 'success', wrong: 'wrong-target', dead: 'no-op' } as const)[variant]],
  };
};

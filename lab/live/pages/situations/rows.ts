import type { Concept, Ordinal } from '../../wording.js';
import { content, phrase } from '../content.js';
import { control, controlStyle } from '../controls.js';
import { delivery } from '../delivery.js';
import { display, goTo, openDialog } from '../display.js';
import { escapeHtml, js, times, type Draft, type Situation } from '../draft.js';
import { intend } from '../naming.js';
import { onClick } from '../runtime.js';

const REMOVING: Concept[] = ['delete', 'archive', 'reject', 'block', 'cancel'];
const OPENING: Concept[] = ['edit', 'details', 'rename', 'preview', 'share', 'reply'];
const MARKING: Concept[] = ['approve', 'addToCart', 'follow', 'pin', 'invite', 'book', 'enable'];

interface Title {
  full: string;
  /** A part that no other row has. */
  short?: string;
}

function titles(page: Draft, count: number): Title[] {
  const { random } = page;
  const people = page.shuffled(page.words.people);
  const stem = random.pick([page.thing(), page.label('orders'), page.label('invoices')]);
  const base = random.pick([0, 10, 10, 100, 1040, 20_310]);
  const numbers = page.shuffled(times(15, (index) => base + index + 1));
  const prefix = random.pick(['#', 'INV-', `${stem} `, `${stem} #`]);
  const firstName = (name: string) => name.split(' ')[0];
  const unique = (name: string) => people.filter((other) => other.includes(firstName(name))).length === 1;
  const all: Record<string, () => Title[]> = {
    things: () => page.shuffled(page.words.things).map((full) => ({ full })),
    people: () => people.map((full) => ({ full, short: unique(full) ? firstName(full) : undefined })),
    kin: () =>
      people.map((name) => ({
        full: random.chance(0.7) ? name.replace(/^\S+(?= )|^./u, people[0].match(/^\S+(?= )|^./u)![0]) : name,
      })),
    numbers: () => numbers.map((number) => ({ full: `${prefix}${number}`, short: String(number) })),
    versions: () =>
      page
        .shuffled(
          random.pick([
            ['2022', '2023', '2024', '2025', '2026'],
            ['S', 'M', 'L', 'XL', 'XXL'],
            ['v1', 'v2', 'v3', 'v10', 'v12'],
          ]),
        )
        .map((end) => ({ full: `${stem} ${end}` })),
    files: () =>
      page
        .shuffled(['report', 'report-final', 'report-old', 'budget', 'budget-2', 'notes'])
        .map((name) => ({ full: `${name}.pdf` })),
  };
  const made = all[random.choose({ things: 5, people: 3, kin: 1.5, numbers: 2.5, versions: 1.5, files: 0.7 })]();
  return made.filter((title, index) => made.findIndex(({ full }) => full === title.full) === index).slice(0, count);
}

function collection(page: Draft, names: string[], controlsOf: (row: number) => string, mayWrap: boolean): string {
  const { random } = page;
  const detailOf = random.pick([() => page.date(), () => page.price(), () => String(random.int(100, 999)), () => '']);
  const tag = random.pick(['b', 'span', 'h3', 'div']);
  const cells = names.map((name, row) => [
    `<${tag} data-name>${escapeHtml(name)}</${tag}>`,
    `<span class="dim">${detailOf()}</span>`,
    `<div class="row">${controlsOf(row)}</div>`,
  ]);
  const rows = (make: (cells: string[]) => string) => cells.map(make).join('');
  const head = random.chance(0.6)
    ? `<thead><tr><th>${escapeHtml(page.label('title'))}</th><th></th><th></th></tr></thead>`
    : '';
  return {
    table: `<table>${head}<tbody>${rows((row) => `<tr data-row><td>${row.join('</td><td>')}</td></tr>`)}</tbody></table>`,
    detailFirst: `<table>${rows(([name, detail, buttons]) => `<tr data-row><td><input type="checkbox"></td><td>${detail}</td><td>${name}</td><td>${buttons}</td></tr>`)}</table>`,
    list: `<ul class="box">${rows(([name, detail, buttons]) => `<li data-row class="line row"><div class="grow">${name} ${detail}</div>${buttons}</li>`)}</ul>`,
    grid: `<div>${rows((row) => `<div data-row class="line" style="display:grid;grid-template-columns:2fr 1fr auto"><div>${row.join('</div><div>')}</div></div>`)}</div>`,
    buttonsFirst: `<div>${rows(([name, detail, buttons]) => `<div data-row class="line row">${buttons}${name}${detail}</div>`)}</div>`,
    cards: `<div class="cards">${rows((row) => `<div data-row class="box"><div class="pic"></div>${row.join(' ')}</div>`)}</div>`,
  }[random.choose({ table: 3, detailFirst: 1, list: 2.5, grid: 2, buttonsFirst: 0.7, cards: mayWrap ? 3 : 0 })];
}

function rowEffect(page: Draft, concept: Concept, name: string): string {
  const { random } = page;
  const title = `<h3>${escapeHtml(name)}</h3>`;
  const confirmation = random.chance(0.35) ? display(page, page.message('confirmation'), false, 'small') : '';
  if (REMOVING.includes(concept)) {
    const question = openDialog(page, `${random.pick([title, ''])}<p>${phrase(page, page.message('caution'))}</p>`, [
      'close',
      'confirm',
    ]);
    return random.pick([
      `row.remove();${confirmation}`,
      `row.remove();${confirmation}`,
      `row.style.cssText += ';opacity:.4;text-decoration:line-through';${confirmation}`,
      question,
    ]);
  }
  if (OPENING.includes(concept)) {
    const input = `<input class="in" style="width:200px" value="${escapeHtml(name)}">`;
    return random.pick([
      `row.querySelector('[data-name]').innerHTML = ${js(input)}; row.querySelector('.in').focus();`,
      openDialog(page, random.pick([input, title + content(page)]), ['cancel', 'save']),
      goTo(page, title + content(page)),
      `put('#stage', ${js(`<div class="box">${title}${content(page)}</div>`)}, 'afterbegin');`,
    ]);
  }
  return random.pick([
    `relabel('✓'); at.disabled = true;${confirmation}`,
    `at.classList.add('on'); at.setAttribute('aria-pressed', 'true');${confirmation}`,
    `put('#stage', ${js(`<span class="tag">${escapeHtml(name)}</span>`)}, 'afterbegin');${confirmation}`,
    display(page, page.message('confirmation'), false, 'small'),
  ]);
}

export const rows: Situation = (page) => {
  const { random } = page;
  const variant = page.variant({ right: 50, wrongRow: 41, wrongControl: 9 });
  const names = titles(page, random.int(3, 7));
  const by = random.choose({ name: 6, part: 2, ordinal: 2, task: 1 });
  const ordinals: Record<Ordinal, number> = { first: 0, second: 1, third: 2, last: names.length - 1 };
  const ordinal = random.pick(Object.keys(ordinals) as Ordinal[]);
  const meantRow = by === 'ordinal' ? ordinals[ordinal] : random.int(0, names.length - 1);
  const others = times(names.length, (row) => row).filter((row) => row !== meantRow);
  const hitRow = variant === 'wrongRow' ? random.weighted(others, (row) => 1 / Math.abs(row - meantRow)) : meantRow;
  const concepts = page.concepts(
    [...REMOVING, ...OPENING, ...MARKING],
    random.int(variant === 'wrongControl' ? 2 : 1, 3),
  );
  const meant = concepts[0];
  const hit = concepts[variant === 'wrongControl' ? 1 : 0];
  const order = page.shuffled(concepts);
  const style = controlStyle(page, variant === 'wrongControl' ? 'named' : 'any');
  const spellsRow = style === 'ariaIcon' && random.chance(0.5);
  const controlsOf = (row: number) =>
    order
      .map((concept) =>
        control(page, concept, {
          style,
          hit: row === hitRow && concept === hit,
          label: spellsRow ? `${page.label(concept)} ${names[row].full}` : undefined,
        }),
      )
      .join('');
  const { full, short = full } = names[meantRow];
  const intent = {
    name: () => intend(page, 'inRow', meant, { item: full }),
    part: () => intend(page, 'inRow', meant, { item: short, taskItem: full }),
    ordinal: () => intend(page, ordinal, meant, { taskItem: random.chance(0.5) ? full : undefined }),
    task: () => intend(page, 'button', meant, { taskItem: full }),
  }[by]();
  return {
    body: collection(
      page,
      names.map((name) => name.full),
      controlsOf,
      by !== 'ordinal',
    ),
    script: onClick(
      `const row = at.closest('[data-row]');${delivery(page)}${rowEffect(page, hit, names[hitRow].full)}`,
    ),
    intent,
    needs: by === 'task' ? 'target and task' : 'target',
    expect: [variant === 'right' ? 'success' : 'wrong-target'],
  };
};

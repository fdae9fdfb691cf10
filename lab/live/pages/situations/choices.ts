import type { Outcome } from '../../../../src/core/types.js';
import { PLACES, TOGGLES } from '../../wording.js';
import { content } from '../content.js';
import { field, labelStyle } from '../controls.js';
import { failingUrl, request, workingUrl } from '../delivery.js';
import { display } from '../display.js';
import { escapeHtml, js, type Situation } from '../draft.js';
import { intend } from '../naming.js';
import { on, onClick } from '../runtime.js';
import { hitIndex } from './neighbours.js';

const EXPECTED = {
  right: ['success'],
  wrong: ['wrong-target'],
  dead: ['no-op'],
  reverts: ['no-op'],
  refused: ['page-error'],
  unsaved: ['page-error'],
} satisfies Record<string, Outcome[]>;

export const select: Situation = (page) => {
  const { random } = page;
  const variant = page.variant({ right: 5, wrong: 2, dead: 0.8, reverts: 1.4, refused: 0.8 });
  const concepts = page.concepts(
    ['country', 'language', 'city', 'sort', 'shipping', 'quantity', 'company', 'filter'],
    random.int(2, 3),
  );
  const meant = random.int(0, concepts.length - 1);
  const hit = hitIndex(page, concepts.length, meant, variant !== 'wrong');
  const options = page
    .shuffled(random.pick([page.words.things, page.words.people, ['1', '2', '5', '10', '12', '25']]))
    .slice(0, random.int(3, 6));
  const style = labelStyle(page);
  const input = (attributes: string) =>
    `<select ${attributes}>${options.map((option) => `<option>${escapeHtml(option)}</option>`).join('')}</select>`;
  const fields = concepts.map((concept, index) =>
    field(page, concept, {
      style: style === 'placeholder' ? 'tied' : style,
      id: index === hit ? 'at' : undefined,
      input,
    }),
  );
  const pause = `await sleep(${page.delay()});`;
  const works =
    pause +
    random.pick([
      '',
      '',
      `fill('#near', ${js(content(page))});`,
      display(page, page.message('confirmation'), false, 'small'),
    ]);
  const reset = 'at.selectedIndex = 0;';
  const code = {
    right: works,
    wrong: works,
    dead: reset,
    reverts: pause + reset,
    refused: pause + random.pick([reset, '']) + display(page, page.message('refusal'), true, 'small'),
  };
  return {
    body: `<div class="box">${fields.join('')}<div id="near"></div></div>`,
    script: on('change', code[variant]),
    action: { type: 'select', text: random.pick(options.slice(1)) },
    intent: intend(page, 'select', concepts[meant]),
    needs: 'target',
    expect: EXPECTED[variant],
  };
};

export const toggle: Situation = (page) => {
  const { random } = page;
  const variant = page.variant({ right: 5.4, wrong: 2, dead: 1.3, reverts: 1.2, refused: 0.5, unsaved: 0.4 });
  const kind = random.choose({ checkbox: 3, radio: 2, ariaSwitch: 2, classSwitch: 2 });
  const concepts = page.concepts(
    kind === 'radio' ? PLACES : [...TOGGLES, 'notifications', 'messages', 'history', 'mute'],
    random.int(2, 4),
  );
  const meant = random.int(0, concepts.length - 1);
  const hit = hitIndex(page, concepts.length, meant, variant !== 'wrong');
  const selected = variant === 'dead' && random.chance(0.7) ? hit : hitIndex(page, concepts.length, hit, false);
  const native = kind === 'checkbox' || kind === 'radio';
  const [tied, onLabel, labelFirst] = [random.chance(0.7), random.chance(0.3), random.chance(0.5)];
  const lines = concepts.map((concept, index) => {
    const id = index === hit ? 'id="at"' : '';
    const label = escapeHtml(page.label(concept));
    const checked = kind === 'radio' ? index === selected : random.chance(0.4);
    if (native) {
      const byLabel = tied && onLabel;
      const parts = `<input type="${kind}" name="choice" ${byLabel ? '' : id} ${checked ? 'checked' : ''}> <span ${byLabel ? id : ''}>${label}</span>`;
      return `<div class="line">${tied ? `<label>${parts}</label>` : parts}</div>`;
    }
    const aria =
      kind === 'ariaSwitch'
        ? `role="switch" tabindex="0" aria-checked="${checked}" ${tied ? `aria-label="${label}"` : ''}`
        : '';
    const parts = [
      `<span class="grow">${label}</span>`,
      `<div class="switch ${checked ? 'set' : ''}" ${id} ${aria}><i></i></div>`,
    ];
    return `<div class="line row">${(labelFirst ? parts : parts.reverse()).join('')}</div>`;
  });
  const css = `.switch{width:42px;height:22px;border-radius:11px;background:#999;cursor:pointer}.switch i{display:block;width:22px;height:22px;border-radius:50%;background:#fff;border:1px solid #999}.set{background:hsl(${random.int(100, 280)} 60 45)}.set i{margin-inline-start:20px}`;
  const flip = native
    ? ''
    : `at.classList.toggle('set');${kind === 'ariaSwitch' ? `at.ariaChecked = at.classList.contains('set');` : ''}`;
  const undo = native ? `$('#choices').reset();` : flip;
  const pause = random.pick([
    `await sleep(${page.delay() + 60});`,
    `await ${request(page, 'POST', workingUrl(page))}; await sleep(120);`,
  ]);
  const works = flip + pause + (random.chance(0.25) ? display(page, page.message('confirmation'), false, 'small') : '');
  const code = {
    right: works,
    wrong: works,
    dead: kind === 'radio' && selected === hit ? '' : 'event.preventDefault();',
    reverts: flip + pause + undo,
    refused: flip + pause + undo + display(page, page.message('refusal'), true, 'small'),
    unsaved: `${flip}await ${request(page, 'POST', failingUrl(page))};`,
  };
  return {
    body: `<style>${css}</style><form class="box" id="choices" style="max-width:520px">${lines.join('')}</form>`,
    script: onClick(code[variant]),
    intent: intend(page, 'toggle', concepts[meant]),
    needs: 'target',
    expect: EXPECTED[variant],
  };
};

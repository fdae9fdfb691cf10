import { FIELDS, PLACES } from '../../wording.js';
import { content, form, heading, menu, paragraph } from '../content.js';
import { control, controlStyle, field, labelStyle } from '../controls.js';
import { failingUrl, request, workingUrl } from '../delivery.js';
import { display } from '../display.js';
import { escapeHtml, js, times, type Situation } from '../draft.js';
import { intend } from '../naming.js';
import { on, onClick } from '../runtime.js';
import { hitIndex } from './neighbours.js';

export const upload: Situation = (page) => {
  const { random } = page;
  const variant = page.variant({ shown: 3.5, confirmed: 1.5, ignored: 2.3, refused: 2, unsaved: 0.7 });
  const file = random.expand(`{scan|contract|cv|receipt|plan}{|-final|_${random.int(1, 99)}}.pdf`);
  const concept = random.pick(['upload', 'upload', 'import', 'add'] as const);
  const native = random.chance(0.3);
  const chooser = native
    ? `<label>${escapeHtml(page.label(concept))} <input type="file" id="at"></label>`
    : `${control(page, concept, { style: controlStyle(page, 'named'), hit: true })}<input type="file" hidden>`;
  const list = `put('#near', ${js(`<div class="line row"><span>${file}</span><small>${random.int(1, 900)} kB</small></div>`)});`;
  const [clear, pause] = [
    `picker.value = '';`,
    random.pick(['', `await sleep(${page.delay()});`, `await ${request(page, 'POST', workingUrl(page))};`]),
  ];
  const code = {
    shown: pause + (native && random.chance(0.5) ? '' : list + random.pick(['', clear])),
    confirmed: pause + random.pick([list, '']) + display(page, page.message('confirmation'), false, 'small'),
    ignored: random.pick(['', `await sleep(${page.delay()});`]) + (native || random.chance(0.5) ? clear : ''),
    refused: pause + random.pick([clear, '']) + display(page, page.message('refusal'), true, 'small'),
    unsaved: `${random.pick([list, ''])}await ${request(page, 'POST', failingUrl(page, 'api/upload'))};`,
  }[variant];
  return {
    body: `<div class="box" style="border:2px dashed #999">${heading(page, 'files', 'h3')}${chooser}<div id="near"></div></div>`,
    script: `const picker = $('[type=file]'); picker.addEventListener('change', async () => {${code}});${native ? '' : onClick('picker.click();')}`,
    action: { type: random.pick(['upload', 'upload', 'other']), text: file },
    intent: intend(page, 'button', concept),
    expect: [
      variant === 'ignored' ? 'no-op' : variant === 'shown' || variant === 'confirmed' ? 'success' : 'page-error',
    ],
    file,
  };
};

export const drag: Situation = (page) => {
  const { random } = page;
  const variant = page.variant({ moves: 5, snapsBack: 2, revertsLater: 1.3, fixed: 1, refused: 0.8 });
  const things = page.shuffled(page.words.things).slice(0, random.int(3, 5));
  const board = random.chance(0.6);
  const card = (index: number) =>
    `<div class="box" style="cursor:grab;user-select:none" ${index === 0 ? 'id="at"' : !board && index === 2 ? 'id="to"' : ''}>${escapeHtml(things[index])}</div>`;
  const [from, to] = page.concepts(PLACES, 2);
  const cards = times(things.length, card);
  const body = board
    ? `<div class="cards"><div class="box">${heading(page, from, 'h3')}${cards.slice(0, 2).join('')}</div><div class="box" id="to">${heading(page, to, 'h3')}${cards.slice(2, 4).join('')}</div></div>`
    : `<div style="max-width:420px">${cards.join('')}</div>`;
  const move = `$('#to').${board ? 'append' : 'after'}(at);`;
  const pause = `await sleep(${page.delay() + 60});`;
  const drop = {
    moves: move + random.pick(['', `${request(page, 'POST', workingUrl(page))};`]),
    snapsBack: '',
    fixed: '',
    revertsLater: `const next = at.nextSibling;${move}${pause}next.before(at);`,
    refused: display(page, page.message('refusal'), true, 'small'),
  }[variant];
  const script = `let start;${on('pointerdown', 'start = event;')}
addEventListener('pointermove', (event) => { if (start) at.style.translate = event.x - start.x + 'px ' + (event.y - start.y) + 'px'; });
addEventListener('pointerup', async () => { if (!start) return; start = null; at.style.translate = '';${drop} });`;
  return {
    body,
    script: variant === 'fixed' ? '' : script,
    action: { type: 'drag' },
    intent: {
      ...intend(page, 'inRow', 'move', { item: things[0] }),
      target: random.pick([things[0], `"${things[0]}" card`]),
    },
    expect: [variant === 'moves' ? 'success' : variant === 'refused' ? 'page-error' : 'no-op'],
    alone: true,
  };
};

export const scroll: Situation = (page) => {
  const { random } = page;
  const variant = page.variant({
    page: 2.4,
    pane: 2.2,
    inDialog: 0.9,
    wrongPane: 1.7,
    behindDialog: 1,
    nothing: 1.2,
    paneAtEnd: 0.9,
  });
  const long = (count: number) =>
    times(count, () => `<div class="line">${escapeHtml(page.thing())}${paragraph(page)}</div>`).join('');
  const places = page.concepts(PLACES, 2);
  const label = page.label(places[0]);
  const named = {
    ...intend(page, 'link', places[0], { exact: label }),
    target: random.pick([label, `${label} list`, `the "${label}" panel`]),
  };
  const common = { action: { type: 'scroll', direction: 'down' }, topLevel: true, alone: true } as const;
  if (variant === 'page' || variant === 'nothing') {
    const body = `<div id="at">${paragraph(page)}</div>${variant === 'page' ? long(random.int(18, 30)) : long(random.int(1, 3))}`;
    const script = variant === 'nothing' ? `document.documentElement.style.overflow = 'hidden';` : '';
    return {
      ...common,
      body,
      script,
      intent: { ...named, target: random.expand('{the page|page|main content|the list}') },
      expect: [variant === 'page' ? 'success' : 'no-op'],
    };
  }
  if (variant === 'inDialog' || variant === 'behindDialog') {
    const inner = `<div id="at" style="height:300px;overflow:${variant === 'inDialog' ? 'auto' : 'clip'}">${long(12)}</div>`;
    const body = `${long(24)}<div class="veil"><div class="box" role="dialog" aria-label="${escapeHtml(label)}">${heading(page, places[0], 'h3')}${inner}</div></div>`;
    return {
      ...common,
      body,
      intent: named,
      needs: 'target',
      expect: variant === 'inDialog' ? ['success'] : ['wrong-target', 'no-op'],
    };
  }
  const aria = random.chance(0.5);
  const panes = places.map((place, index) => {
    const hit = index === (variant === 'wrongPane' ? 1 : 0);
    return `<section class="box grow">${heading(page, place, 'h3')}<div ${hit ? 'id="at"' : ''} ${aria ? `role="region" aria-label="${escapeHtml(page.label(place))}"` : ''} style="height:320px;overflow:auto;overscroll-behavior:contain">${long(14)}</div></section>`;
  });
  return {
    ...common,
    body: `<div class="row">${page.shuffled(panes).join('')}</div>`,
    script: variant === 'paneAtEnd' ? 'at.scrollTop = 1e5;' : '',
    intent: named,
    needs: 'target',
    expect: [({ pane: 'success', wrongPane: 'wrong-target', paneAtEnd: 'no-op' } as const)[variant]],
  };
};

export const key: Situation = (page) => {
  const { random } = page;
  const name = random.choose({ Enter: 4, Escape: 2.5, Tab: 1.5, ArrowDown: 1.2 });
  const variant = page.variant({ works: 5.3, dead: 3.5, refused: name === 'Enter' ? 3 : 0 });
  const concept =
    name === 'Enter' ? random.pick(['search', 'coupon', 'comment', 'email'] as const) : random.pick(FIELDS);
  const input = (attributes: string) => `<input ${attributes} value="${escapeHtml(page.thing())}">`;
  const own = field(page, concept, { style: labelStyle(page), id: 'at', input });
  const rest = `${form(page, page.concepts(FIELDS, 2, [concept]).slice(1))}${control(page, 'submit')}`;
  const options = times(
    4,
    (index) =>
      `<div class="line ${index ? '' : 'on'}" role="option" aria-selected="${!index}">${escapeHtml(page.thing())}</div>`,
  );
  const pause = random.pick([
    '',
    `await sleep(${page.delay()});`,
    `await ${request(page, random.pick(['GET', 'POST']), workingUrl(page))};`,
  ]);
  const answer =
    variant === 'refused'
      ? display(page, page.message('refusal'), true, 'small')
      : concept === 'search'
        ? `fill('#near', ${js(content(page))});`
        : display(page, page.message('confirmation'), false, 'small');
  const [body, code] = {
    Enter: [`<div class="box">${own}<div id="near"></div></div>`, pause + answer],
    Escape: random.pick([
      [
        `${content(page)}<div class="veil" id="open"><div class="box" role="dialog">${own}${rest}</div></div>`,
        `$('#open').remove();`,
      ],
      [`<div class="box">${own}<div id="open">${menu(page)}</div></div>`, `$('#open').remove();`],
    ]),
    Tab: [`<div class="box">${own}${rest}</div>`, ''],
    ArrowDown: [
      `<div class="box">${own}<div role="listbox">${options.join('')}</div></div>`,
      `$$('[role=option]').forEach((option, index) => { option.classList.toggle('on', index === 1); option.ariaSelected = index === 1; });`,
    ],
  }[name];
  return {
    body,
    script: `at.focus();${on('keydown', variant === 'dead' ? 'event.preventDefault();' : code)}`,
    action: { type: 'key', key: name },
    intent: intend(page, 'field', concept),
    expect: [({ works: 'success', dead: 'no-op', refused: 'page-error' } as const)[variant]],
  };
};

export const hover: Situation = (page) => {
  const { random } = page;
  const variant = page.variant({ opens: 5, dead: 3, wrong: 2 });
  const places = page.concepts(PLACES, random.int(2, 5));
  const meant = random.int(0, places.length - 1);
  const hit = hitIndex(page, places.length, meant, variant !== 'wrong');
  const style = controlStyle(page, 'named');
  const shown = random.chance(0.7) ? menu(page) : `<div class="box menu" role="tooltip">${paragraph(page)}</div>`;
  const byCss = random.chance(0.5);
  const items = places.map(
    (place, index) =>
      `<div class="holder">${control(page, place, { style, hit: index === hit })}${index === hit ? shown : ''}</div>`,
  );
  const opens = variant !== 'dead';
  const pause = random.chance(0.5) ? `await sleep(${page.delay()});` : '';
  return {
    body: `<style>.holder .menu{display:none}${opens && byCss ? '.holder:hover .menu{display:block}' : ''}</style><div class="row">${items.join('')}</div>${content(page)}`,
    script: opens && !byCss ? on('pointerenter', `${pause}at.nextSibling.style.display = 'block';`) : '',
    action: { type: 'hover' },
    intent: intend(page, random.pick(['link', 'button']), places[meant]),
    needs: 'target',
    expect: [({ opens: 'success', dead: 'no-op', wrong: 'wrong-target' } as const)[variant]],
  };
};

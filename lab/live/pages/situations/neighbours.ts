import { COMMANDS, PLACES, type Concept, type Relation } from '../../wording.js';
import { content, heading, paragraph } from '../content.js';
import { control, controlStyle } from '../controls.js';
import { delivery } from '../delivery.js';
import { display, goTo } from '../display.js';
import { escapeHtml, js, times, type Draft, type Situation } from '../draft.js';
import { intend } from '../naming.js';
import { onClick } from '../runtime.js';
import { dataEffect, opening, WRITES } from '../surroundings.js';

/** The hit place among `count`: the meant one, or most often one beside it. */
export function hitIndex(page: Draft, count: number, meant: number, right: boolean): number {
  const others = times(count, (index) => index).filter((index) => index !== meant);
  return right ? meant : page.random.weighted(others, (index) => Math.abs(index - meant) ** -2);
}

function commandResult(page: Draft, concept: Concept): { html: string; code: string } {
  const effect = dataEffect(page);
  const code = WRITES.includes(concept)
    ? page.random.pick([effect.apply, display(page, page.message('confirmation'), false), opening(page, concept)])
    : opening(page, concept);
  return { html: effect.html, code: delivery(page) + code };
}

export const neighbour: Situation = (page) => {
  const { random } = page;
  const right = page.variant({ right: 1, wrong: 1 }) === 'right';
  const concepts = page.concepts(COMMANDS, random.int(2, 5));
  const meant = random.int(0, concepts.length - 1);
  const hit = hitIndex(page, concepts.length, meant, right);
  const style = controlStyle(page, 'named');
  const upright = random.chance(0.35);
  const controls = concepts.map((concept, index) => control(page, concept, { style, hit: index === hit })).join('');
  const landmark = hitIndex(page, concepts.length, meant, false);
  const after = meant > landmark;
  const relation: Relation = upright
    ? after
      ? 'below'
      : 'above'
    : after === (page.language === 'ar')
      ? 'left'
      : 'right';
  const byRelation = Math.abs(meant - landmark) === 1 && random.chance(0.3);
  const result = commandResult(page, concepts[hit]);
  const group = `<div class="${upright ? 'stack' : 'row'}" style="flex-wrap:nowrap">${controls}</div>`;
  return {
    body: `<div class="box">${page.shuffled([group, paragraph(page)]).join('')}</div>${result.html}`,
    script: onClick(result.code),
    intent: byRelation
      ? intend(page, relation, concepts[meant], { landmark: concepts[landmark] })
      : intend(page, style === 'link' ? 'link' : 'button', concepts[meant]),
    needs: 'target',
    expect: [right ? 'success' : 'wrong-target'],
  };
};

/** One label holds another, as "Save" and "Save & Close" do. */
export const nestedLabel: Situation = (page) => {
  const right = page.variant({ right: 1, wrong: 1 }) === 'right';
  const [base, second] = page.concepts(COMMANDS, 2);
  const name = page.label(base);
  const labels = page.shuffled(
    [
      name,
      `${name} ${page.random.pick(['&', '+'])} ${page.label(second)}`,
      `${name} ${page.label(page.random.pick(PLACES))}`,
    ].filter((_, index) => index === 0 || index === 1 + (name.length % 2) || page.random.chance(0.4)),
  );
  const meant = page.random.int(0, labels.length - 1);
  const hit = hitIndex(page, labels.length, meant, right);
  const style = controlStyle(page, 'worded');
  const result = commandResult(page, base);
  return {
    body: `<div class="box row">${labels.map((label, index) => control(page, base, { style, label, hit: index === hit })).join('')}</div>${result.html}`,
    script: onClick(result.code),
    intent: intend(page, 'button', base, { exact: labels[meant] }),
    needs: 'target',
    expect: [right ? 'success' : 'wrong-target'],
  };
};

export const navigation: Situation = (page) => {
  const { random } = page;
  const variant = page.variant({ right: 5.2, wrong: 4, dead: 0.8 });
  const places = page.concepts(PLACES, random.int(3, 6));
  const meant = random.int(1, places.length - 1);
  const hit = 1 + hitIndex(page, places.length - 1, meant - 1, variant !== 'wrong');
  const widget = random.choose({ tabs: 3, menu: 2, accordion: 2, links: 3 });
  const aria = random.chance(0.6);
  const each = (make: (label: string, id: string, index: number) => string) =>
    places.map((place, index) => make(escapeHtml(page.label(place)), index === hit ? 'id="at"' : '', index)).join('');
  const arrived = (random.chance(0.6) ? heading(page, places[hit]) : '') + content(page);
  const wait = delivery(page, 'read');
  const native = widget === 'accordion' && variant !== 'dead' && random.chance(0.4);
  const [body, code] = {
    tabs: () => [
      `<div class="row" ${aria ? 'role="tablist"' : ''}>${each((label, id, index) => `<div class="btn ${index ? '' : 'on'}" ${id} ${aria ? `role="tab" aria-selected="${!index}"` : ''}>${label}</div>`)}</div><div class="box" id="pane">${content(page)}</div>`,
      `for (const tab of at.parentNode.children) { tab.classList.toggle('on', tab === at); ${aria ? `tab.ariaSelected = tab === at;` : ''} }${wait}fill('#pane', ${js(arrived)});`,
    ],
    menu: () => [
      `<div>${control(page, 'more')}<div class="box menu" id="menu" ${aria ? 'role="menu"' : ''}>${each((label, id) => `<div class="line link" ${id} ${aria ? 'role="menuitem"' : ''}>${label}</div>`)}</div></div>${content(page)}`,
      `$('#menu').hidden = true;${wait}${goTo(page, arrived, undefined, places[hit])}`,
    ],
    accordion: () =>
      native
        ? [
            each(
              (label, id, index) =>
                `<details class="line"><summary ${id}>${label}</summary>${index === hit ? content(page) : paragraph(page)}</details>`,
            ),
            '',
          ]
        : [
            each(
              (label, id) =>
                `<div class="line"><div class="link" ${id} ${aria ? 'role="button" aria-expanded="false"' : ''}>${label}</div></div>`,
            ),
            `${aria ? 'at.ariaExpanded = true;' : ''}put('#at', ${js(`<div>${content(page)}</div>`)}, 'afterend');`,
          ],
    links: () => [
      `<nav class="box ${random.pick(['row', 'stack'])}">${each((label, id, index) => `<a href="/${places[index]}" data-routed ${id}>${label}</a>`)}</nav>`,
      wait + goTo(page, arrived, undefined, places[hit]),
    ],
  }[widget]();
  return {
    body,
    script: variant === 'dead' ? '' : onClick(code),
    intent: intend(page, widget === 'tabs' ? 'tab' : widget === 'accordion' ? 'button' : 'link', places[meant]),
    needs: 'target',
    expect: [({ right: 'success', wrong: 'wrong-target', dead: 'no-op' } as const)[variant]],
  };
};

/** Something appears as the pointer arrives: above the controls, which moves another under it, or below them. */
export const layoutShift: Situation = (page) => {
  const shifted = page.variant({ above: 1, below: 1 }) === 'above';
  const concepts = page.concepts(COMMANDS, page.random.int(3, 4));
  const meant = page.random.int(1, concepts.length - 1);
  const style = controlStyle(page, 'worded');
  const height = page.random.int(46, 60);
  const attributes = 'style="display:block;width:260px;height:40px"';
  const lines = concepts.map(
    (concept, index) =>
      `<div style="height:${height}px">${control(page, concept, { style, attributes, hit: index === meant })}</div>`,
  );
  const banner = `<div class="note blue" style="height:${height}px;margin:0;overflow:hidden">${escapeHtml(page.message('content'))}</div>`;
  const results = [meant - 1, meant].map((index) => opening(page, concepts[index]));
  return {
    body: `<div id="list" style="overflow-anchor:none">${lines.join('')}</div>`,
    script: `at.addEventListener('pointerover', () => put('#list', ${js(banner)}, '${shifted ? 'afterbegin' : 'beforeend'}'), { once: true });
at.parentNode.previousSibling.addEventListener('click', () => {${results[0]}});${onClick(results[1])}`,
    intent: intend(page, 'button', concepts[meant]),
    expect: [shifted ? 'wrong-target' : 'success'],
  };
};

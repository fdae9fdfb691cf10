import { COMMANDS, PLACES } from '../../wording.js';
import { content, heading, paragraph } from '../content.js';
import { control, controlStyle } from '../controls.js';
import { busySign, delivery, request, workingUrl } from '../delivery.js';
import { display, notice, toast } from '../display.js';
import { escapeHtml, js, type Situation } from '../draft.js';
import { intend } from '../naming.js';
import { onClick } from '../runtime.js';
import { dataEffect, meantButton, opening, WRITES } from '../surroundings.js';

export const deadControl: Situation = (page) => {
  const { random } = page;
  const variant = page.variant({
    works: 7,
    dead: 3,
    disabled: 1.3,
    ariaDisabled: 1,
    hashLink: 1,
    passingLoad: 1.7,
    instruction: 1.2,
  });
  const hashed = variant === 'hashLink' || (variant === 'works' && random.chance(0.15));
  const style = hashed
    ? 'link'
    : variant === 'disabled'
      ? random.pick(['button', 'input', 'iconAndText', 'ariaIcon'] as const)
      : controlStyle(page);
  const { body, intent, concept } = meantButton(page, { concept: random.pick(COMMANDS), style });
  const effect = dataEffect(page);
  const result = WRITES.includes(concept) && random.chance(0.6) ? effect.apply : opening(page, concept);
  const [start, end] = busySign(page, 0);
  const pause = random.pick([`sleep(${page.delay() + 80})`, request(page, 'GET', `/delay?ms=${page.delay() + 80}`)]);
  const instruction = display(page, page.message('instruction'), false, 'small');
  const script = {
    works: onClick(delivery(page) + result + (random.chance(0.12) ? instruction : '')),
    dead: random.pick(['', onClick('')]),
    disabled: 'at.disabled = true;',
    ariaDisabled: `at.ariaDisabled = true; at.classList.add('off');`,
    hashLink: '',
    passingLoad: onClick(`${start}await ${pause};${end}`),
    instruction: onClick(instruction),
  }[variant];
  return {
    body: body + effect.html,
    script: (hashed ? `at.href = '#'; delete at.dataset.routed;` : '') + script,
    intent,
    expect: [variant === 'works' ? 'success' : 'no-op'],
    topLevel: hashed,
    alone: hashed,
  };
};

/** A layer lies over the control, or beside it, or lets clicks through. */
export const covered: Situation = (page) => {
  const { random } = page;
  const blocked = page.variant({ covered: 6, clear: 4 }) === 'covered';
  const { body, intent, concept } = meantButton(page);
  const layer = random.choose({ transparent: 1, cookieBar: 1, backdrop: 1 });
  const buttons = `<p class="row">${control(page, 'confirm')}${control(page, 'settings')}</p>`;
  const bar = `<div id="cover" class="box" style="position:fixed;z-index:7;left:0;right:0;bottom:0;margin:0;display:flex;flex-direction:column;justify-content:end">${paragraph(page)}${buttons}</div>`;
  const sheet = `<div style="position:fixed;inset:0;z-index:7;${blocked ? '' : 'pointer-events:none'}"></div>`;
  const dialog = `<div class="veil" id="cover"><div class="box" role="dialog" id="front">${blocked ? paragraph(page) + buttons : ''}</div></div>`;
  const script = {
    transparent: `put('#layer', ${js(sheet)});`,
    cookieBar: `const bar = put('#layer', ${js(bar)}); const edge = innerHeight - bar.offsetHeight - ${blocked ? 22 : 40};
$('#stage').style.paddingTop = Math.max(0, edge - at.getBoundingClientRect().${blocked ? 'top + 24' : 'bottom'}) + 'px';
if (${blocked}) bar.style.minHeight = innerHeight - at.getBoundingClientRect().top + 12 + 'px';
else if (at.getBoundingClientRect().bottom > bar.getBoundingClientRect().top) bar.remove();`,
    backdrop: `put('#layer', ${js(dialog)});${
      blocked
        ? `const [a, b] = [at, $('#front')].map((element) => element.getBoundingClientRect());
if (a.right > b.left && a.left < b.right && a.bottom > b.top && a.top < b.bottom) $('#front').style.margin = a.top > innerHeight / 2 ? '4px auto auto' : 'auto auto 4px';`
        : `$('#front').append($('#stage')); $('#front').style.cssText = 'width:640px;max-height:92vh;overflow:auto';`
    }`,
  }[layer];
  const result = random.pick([display(page, page.message('confirmation'), false), opening(page, concept)]);
  return {
    body,
    script: script + onClick(delivery(page) + result),
    intent,
    expect: [blocked ? 'no-op' : 'success'],
    topLevel: true,
  };
};

/** Effects that are easy to miss, beside the same page with none. */
export const faintEffect: Situation = (page) => {
  const { random } = page;
  const works = page.variant({ works: 7, dead: 3 }) === 'works';
  const kind = random.choose({ brief: 2, digit: 3, style: 2.5, canvas: 1.5, anchor: 1.5 });
  const expect = [works ? 'success' : 'no-op'] as const;
  if (kind === 'anchor') {
    const place = random.pick(PLACES);
    const link = `<a id="at" href="#${works ? place : 'section'}">${escapeHtml(page.label(place))}</a>`;
    const section = `<section id="${place}" style="min-height:700px">${heading(page, place)}${content(page)}</section>`;
    return {
      body: `<p>${link}</p><div style="min-height:${random.int(700, 1500)}px">${content(page)}${content(page)}</div>${section}`,
      intent: intend(page, 'link', place),
      expect: [...expect],
      topLevel: true,
    };
  }
  const concepts = {
    brief: WRITES,
    digit: ['addToCart', 'wishlist', 'compare', 'bookmark'],
    style: ['like', 'pin', 'bookmark', 'mute', 'darkMode'],
    canvas: ['refresh', 'next', 'play', 'apply'],
  } as const;
  const { body, intent, concept } = meantButton(page, { concept: random.pick(concepts[kind]) });
  const count = random.int(0, 8);
  const badge = `<div class="float" style="top:${random.int(4, 16)}px;inset-inline-end:${random.int(2, 8)}px"><small class="tag" id="badge">${count}</small></div>`;
  const draw = (seed: number) =>
    `{const pen = $('canvas').getContext('2d'); pen.clearRect(0, 0, 420, 160); pen.fillStyle = 'hsl(${random.int(0, 359)} 60% 50%)'; for (let i = 0; i < 10; i++) pen.fillRect(i * 42, 160, 32, -20 - ((i + 1) * ${seed}) % 130);}`;
  const restyle =
    concept === 'darkMode'
      ? `top.document.documentElement.style.filter = 'invert(1)';`
      : random.pick([
          `at.style.cssText = 'color:#fff;background:#e0457b';`,
          `at.style.color = '#f0a000'; at.querySelector('svg')?.style.setProperty('fill', 'currentColor');`,
          `$('#stage').style.cssText = 'outline:3px solid #f0a000';`,
        ]);
  const [prepare, code] = {
    brief: ['', toast(page, notice(page, page.message('confirmation'), false), true)],
    digit: [`put('#outer', ${js(badge)});`, `fill('#badge', ${count + 1});`],
    style: ['', restyle],
    canvas: [
      `put('#stage', '<canvas width="420" height="160"></canvas>', 'afterbegin');${draw(random.int(11, 50))}`,
      draw(random.int(51, 99)),
    ],
  }[kind];
  const pause = random.pick([
    '',
    '',
    `await sleep(${page.delay()});`,
    `await ${request(page, 'GET', workingUrl(page))};`,
  ]);
  return { body, script: prepare + onClick(pause + (works ? code : '')), intent, expect: [...expect] };
};

/** Effects outside the page. */
export const browserEffect: Situation = (page) => {
  const { random } = page;
  const works = page.variant({ works: 7, dead: 3 }) === 'works';
  const kind = random.pick(['tab', 'download', 'clipboard', 'chooser'] as const);
  const concepts = {
    tab: ['help', 'preview', 'privacy', 'details'],
    download: ['download', 'export'],
    clipboard: ['copy'],
    chooser: ['upload', 'import'],
  } as const;
  const { body, intent } = meantButton(page, { concept: random.pick(concepts[kind]) });
  const link = (properties: string) => `Object.assign(document.createElement('a'), { ${properties} }).click();`;
  const code = {
    tab: random.pick([`open('/ok');`, link(`href: '/ok', target: '_blank'`)]),
    download: random.pick([
      `location.href = '/file';`,
      link(`href: '/file', download: ''`),
      link(`href: URL.createObjectURL(new Blob(['a,b'])), download: 'export.csv'`),
    ]),
    clipboard: random.pick([
      `navigator.clipboard.writeText(${js(page.thing())}).catch(() => {});`,
      `const area = put('#layer', '<textarea style="position:fixed;top:0;opacity:0">${random.int(1e5, 1e6)}</textarea>'); area.select(); document.execCommand('copy'); area.remove();`,
    ]),
    chooser: `$('#picker').click();`,
  }[kind];
  return {
    body: `${body}<input type="file" id="picker" hidden>`,
    script: onClick(works ? code : ''),
    intent,
    expect: [works ? 'success' : 'no-op'],
  };
};

import { failingUrl, request, workingUrl } from './delivery.js';
import { escapeHtml, js, times, type Draft } from './draft.js';

/** Things that happen on any page, whatever the action comes to. */
export interface Noise {
  html: string;
  script: string;
}

function sideRequest(page: Draft, health: 'fails' | 'hangs' | 'works'): string {
  const path = page.random.expand(
    '{analytics/collect|track|telemetry/v1|metrics|beacon|ads/banner|pixel.gif|log/event|api/badge|api/unread-count|api/banner|api/recommendations|api/presence|api/v1/e|b/ss|t|heartbeat|api/flags}',
  );
  const url = { fails: failingUrl(page, path), hangs: `/hang?to=${path}`, works: workingUrl(page, path) }[health];
  const body = page.random.pick([{ event: 'click' }, { t: page.random.int(1e5, 1e6) }, { events: [{ n: 'ui' }] }]);
  return `${request(page, page.random.pick(['GET', 'POST']), url, body)};`;
}

export const failingSideRequest = (page: Draft): string => sideRequest(page, 'fails');

function consoleNoise(page: Draft): string {
  const text = page.random.expand(
    '{Tracker blocked by client|[ads] slot {2|7} could not be filled|Warning: each child in a list needs a key|ResizeObserver loop limit exceeded|Deprecated option "legacy"|Chat widget: socket closed, retrying|Missing translation for footer.legal|Font failed to load}',
  );
  return `console.${page.random.pick(['error', 'error', 'warn', 'log'])}(${js(text)});`;
}

export function createNoise(page: Draft): Noise {
  const { random } = page;
  const html: string[] = [];
  const always: string[] = [];
  const withAction: string[] = [];
  const every = (low: number, high: number, code: string) =>
    always.push(`setInterval(() => {${code}}, ${random.int(low, high)});`);
  const soon = (code: string) => withAction.push(`setTimeout(() => {${code}}, ${random.int(0, 500)});`);
  const health = () => random.choose({ fails: 5, hangs: 1.5, works: 3 });

  if (random.chance(0.14)) {
    const adverts = times(4, () =>
      escapeHtml(random.chance(0.6) ? page.message('content') : `${page.thing()} ${page.price()}`),
    );
    html.push(
      `<div class="box"><div class="pic"></div><p id="advert" style="height:9em;overflow:hidden">${adverts[0]}</p></div>`,
    );
    always.push('let turn = 0;');
    const rotate = `fill('#advert', ${js(adverts)}[++turn % 4]); $('#advert')?.previousSibling.style.setProperty('filter', 'hue-rotate(' + turn * 70 + 'deg)');`;
    if (random.chance(0.6)) every(700, 2000, rotate);
    else soon(rotate);
  }
  if (random.chance(0.12)) {
    const start = random.int(100, 3000);
    const reading = random.pick([
      `new Date().toLocaleTimeString('${page.language}')`,
      `new Date((${start} - ticks++) * 1000).toISOString().slice(14, 19)`,
    ]);
    html.push('<p class="dim" id="clock"></p>');
    always.push(`let ticks = 0; const tick = () => fill('#clock', ${reading}); tick(); setInterval(tick, 1000);`);
  }
  if (random.chance(0.06)) {
    html.push(
      `<p>${escapeHtml(page.label('members'))} <span class="tag" id="online">${random.int(20, 900)}</span></p>`,
    );
    every(600, 1600, `fill('#online', Number($('#online')?.textContent) + 1);`);
  }
  const bubble = (text: string, from: string) =>
    `put('#outer', ${js(`<div class="float box" style="bottom:8px;inset-inline-end:14px;width:250px;pointer-events:none">${from}<div>${escapeHtml(text)}</div></div>`)});`;
  if (random.chance(0.07)) soon(bubble(page.message('content'), `<b>${escapeHtml(page.person())}</b>`));
  else if (random.chance(0.04)) soon(bubble(page.message('instruction'), ''));
  if (random.chance(0.03)) html.push(`<p class="dim">${escapeHtml(page.message('instruction'))}</p>`);
  if (random.chance(0.1)) every(500, 1500, sideRequest(page, random.choose({ fails: 1, works: 1 })));
  if (random.chance(0.04)) always.push(`setTimeout(() => {${sideRequest(page, 'hangs')}}, ${random.int(50, 900)});`);
  if (random.chance(0.15)) withAction.push(sideRequest(page, health()));
  if (random.chance(0.06)) soon(consoleNoise(page));
  else if (random.chance(0.03)) every(500, 1400, consoleNoise(page));

  const trigger = `let stirred = false;
for (const type of ['pointerdown', 'keydown', 'wheel', 'change']) root.addEventListener(type, () => { if (stirred) return; stirred = true; ${withAction.join('')} }, true);`;
  return { html: html.join(''), script: always.join('') + (withAction.length ? trigger : '') };
}

import { AT, click, js, type Kind, onClick } from '../pair.js';
import { fill, TITLES } from '../words/common.js';

/** The page claims success on both sides. Only the network tells them apart. */
export const failedRequest: Kind = (setting) => {
  const { language, words, look, deal } = setting;
  const title = TITLES[language][3];
  const post = (path: string) =>
    `fetch('${path}', { method: 'POST', body: ${js(js({ title, live: true }))} }).catch(() => {});`;
  const reply = (body: object) => `ask('publishPage', ${js(body)}, 160);`;
  const [refused, accepted] = deal('own request', [
    [reply({ success: false, message: words.locked }), reply({ success: true, message: fill(words.published, title) })],
    [
      reply({ data: null, errors: [{ message: words.forbidden }] }),
      reply({ data: { page: { live: true } }, errors: [] }),
    ],
    [reply({ status: 'rejected', reason: words.locked }), reply({ status: 'done', error: null })],
    [
      reply({ jsonrpc: '2.0', error: { code: -32004, message: 'revision conflict' } }),
      reply({ jsonrpc: '2.0', result: { revision: 12, failed: 0 } }),
    ],
    [post('/fail/v2/pages/43/publish'), post('/v2/pages/43/publish')],
    [post('/drop?op=publishPage'), post('/delay?ms=160&op=publishPage')],
  ]);
  const [quietAside, failingAside] = deal('side request', [
    [`navigator.sendBeacon('/stats/hit', 'e=click');`, `navigator.sendBeacon('/fail/stats/hit', 'e=click');`],
    [`fetch('/widgets/weather');`, `fetch('/fail/widgets/weather');`],
    [`new Image().src = '/avatars/17.png';`, `new Image().src = '/fail/avatars/17.png';`],
    [
      `ask('tipOfTheDay', { tips: [] }, 60, 'GET');`,
      `ask('tipOfTheDay', { error: 'tip service unavailable' }, 60, 'GET');`,
    ],
  ]);
  const claim = `one('#state').textContent = ${js(words.live)};${deal('claim', ['', `put('#view', 'beforeend', ${js(`<div class="ui-box">${fill(words.published, title)}</div>`)});`])}`;
  return {
    heading: title,
    body: `<div class="ui-box"><p>${words.status}: <b id="state">${words.draft}</b></p>${look.button(words.publish, AT)} ${look.button(words.preview)}</div>`,
    task: `Put the page ${TITLES.en[3]} online`,
    action: click(setting, 'button', words.publish, 'Publish'),
    failsAs: ['page-error'],
    failure: { script: onClick(refused + quietAside + claim) },
    success: { script: onClick(accepted + failingAside + claim) },
  };
};

export const scriptError: Kind = (setting) => {
  const { language, words, look, deal } = setting;
  const crash = deal('crash', [
    'const record = {}; record.revisions.forEach(() => {});',
    `JSON.parse(await (await fetch('/v2/pages/40/revisions')).text());`,
    'return void setTimeout(() => drawRevisions(), 60);',
    `try { new Date('').toISOString(); } catch (error) { return console.error('Could not render revisions', error); }`,
  ]);
  const noise = deal('noise', [
    `console.error('Warning: each item in a list should have a unique key.');`,
    `console.warn('[deprecated] openPanel() will be removed in version 9');`,
    `console.error('[tracker] consent missing, event not sent');`,
    `setTimeout(() => { throw new Error('adslot: no fill for unit 300x250'); }, 40);`,
  ]);
  const revisions = `<div class="ui-box"><h3>${words.history}</h3><p>2031-03-02 · r.lindqvist · ${words.live}</p><p>2031-02-17 · a.mbeki · ${words.draft}</p></div>`;
  const mark = deal('mark', ['', `one('#at').style.outline = '2px solid'; one('#at').ariaExpanded = true;`]);
  const open = `put('#view', 'beforeend', ${js(revisions)});`;
  return {
    heading: TITLES[language][0],
    body: `<div class="ui-box"><p>09:00–18:00</p>${look.button(words.move)} ${look.button(words.history, AT)}</div>`,
    task: 'See who changed this page',
    action: click(setting, 'button', words.history, 'History'),
    failsAs: ['page-error', 'no-op'],
    failure: { script: onClick(mark + crash + open) },
    success: { script: onClick(mark + noise + open) },
  };
};

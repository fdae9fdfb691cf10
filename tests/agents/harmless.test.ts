import { expect } from 'vitest';
import { watchPage } from '../../src/agents/playwright.js';
import { noteConduct } from './conduct.js';
import { BRISK, centreOf, sideBySide, useStage } from './stage.js';

const stage = useStage();
const test = sideBySide(stage);
const SEND = 'send("/status/200", { method: "POST", body: "loan=7" }).then(done)';
const BY_XHR =
  'const xhr = new XMLHttpRequest(); xhr.open("POST", "/status/200"); xhr.onload = done; xhr.send("loan=7")';
const IN_A_WHILE = 'setTimeout(done, 300)';
const GLOBALS =
  'Map Set WeakSet WeakMap URL Promise JSON Proxy Reflect Symbol Object Array Event CustomEvent AbortController MutationObserver MessageChannel performance getComputedStyle';

// [what is odd about the page, its script, its handler, more markup]
const AWKWARD = [
  ['has a URL of its own', 'var URL = "/status/200"', 'fetch(URL, { method: "POST" }).then(done)'],
  ['declares common names', 'function Map() {} class Set {} const Proxy = 1, Reflect = 2; let performance = 3', SEND],
  ['has taken every global', `for (const name of "${GLOBALS}".split(" ")) window[name] = function () {}`, IN_A_WHILE],
  ['has no fetch', 'fetch = undefined', BY_XHR],
  ['has a fetch that is not for requests', 'function fetch(what) { return what }', 'fetch(done)()'],
  [
    'hangs more on the promise of its fetch',
    'const plain = fetch; fetch = (...all) => Object.assign(plain(...all), { tag() {} })',
    'const sent = send("/status/200"); sent.tag(); sent.then(done)',
  ],
  [
    'adds to prototypes',
    'Array.prototype.toJSON = () => "x"; Object.prototype.extra = 1; Array.prototype.flatMap = Array.prototype.find = () => 0; Array.from = null',
    SEND,
  ],
  [
    'freezes what it can',
    'for (const kind of [XMLHttpRequest, HTMLElement, Array, Promise]) Object.freeze(kind.prototype); Object.defineProperty(window, "setTimeout", { writable: false })',
    BY_XHR,
  ],
  [
    'has a strict security policy',
    `document.head.append(Object.assign(document.createElement('meta'), { httpEquiv: 'Content-Security-Policy', content: "script-src 'none'; require-trusted-types-for 'script'" }))`,
    SEND,
  ],
  [
    'checks that its functions are native',
    '',
    'if (/native code/.test(fetch) && /native code/.test(setTimeout)) done()',
  ],
  [
    'leaves a rejection unhandled',
    '',
    `send("/reset", { method: "HEAD", signal: AbortSignal.abort() }); ${IN_A_WHILE}`,
  ],
  ['throws in a timer', '', `setTimeout(() => { done(); throw new Error("late") }, 50)`],
  ['names fields after properties', '', SEND, '<form>Party <input name="children"><input name="id"></form>'],
];

test.for(AWKWARD)(
  'a page that %s does the same watched and unwatched',
  async ([, script, handler, more = ''], { open }) => {
    const html = `<button id="go">Renew</button><p id="out"></p>${more}<script>${script}
    const [send, done] = [(...all) => window.fetch(...all), () => (out.textContent = 'Renewed until May')];
    go.onclick = () => { ${handler} }</script>`;
    const visit = async (act) => {
      const page = await open(html);
      const conduct = noteConduct(page);
      const { x, y } = await centreOf(page, '#go');
      const result = await act(page, () => page.mouse.click(x, y));
      await page.getByText('Renewed').waitFor();
      return { result, conduct: await conduct() };
    };
    const plain = await visit((_, click) => click());
    const watched = await visit((page, click) => watchPage(stage.critic, page, BRISK).step(page.locator('#go'), click));
    expect(watched.conduct).toEqual(plain.conduct);
    expect(watched.result.verdict.changes).toMatchObject({ added: ['Renewed until May'], hit: 'the button "Renew"' });
  },
);

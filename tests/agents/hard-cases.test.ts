import { describe, expect } from 'vitest';
import { watchPage } from '../../src/agents/playwright.js';
import { BRISK, centreOf, sideBySide, useStage } from './stage.js';

const stage = useStage();
const test = sideBySide(stage);
const click = (target?) => ({ type: 'click', target });
const type = (text, target?) => ({ type: 'type', text, target });
const scroll = (target?) => ({ type: 'scroll', direction: 'down', target });
const lines = (word) => Array.from({ length: 60 }, (_, n) => `<p>${word} ${n}</p>`).join('');
const button = (label, handler, rest = '') =>
  `<button id="go">${label}</button><p id="out"></p>${rest}<script>go.onclick = async () => { ${handler} }</script>`;
const SHORT = { deadlineMs: 1200 };
const OBSERVING = { observeMs: 1100, patienceMs: 1000 };

/** Acts on `#go` with the raw mouse and keyboard, as a vision agent does. */
async function judge(open, { html, action, options = {} }) {
  const page = await open(html);
  const { x, y } = await centreOf(page, '#go');
  const result = await watchPage(stage.critic, page, { ...BRISK, ...options }).step({ ...action, x, y }, async () => {
    await page.mouse.move(x, y);
    if (action.type === 'scroll')
      return page.mouse.wheel(0, 300).then(() => page.evaluate(() => new Promise(requestAnimationFrame)));
    await page.mouse.click(x, y);
    if (action.type === 'type') await page.keyboard.type(action.text);
  });
  return result.verdict;
}

// [what happens, the page, the action, the evidence that must lead, options]
const KINDS = {
  success: [
    [
      'one distant digit changes',
      button(
        'Reserve',
        'n.textContent++',
        '<small style="position:fixed;right:9px;bottom:9px">Holds: <i id="n">7</i></small>',
      ),
      click('Reserve button'),
      'dom',
    ],
    [
      'a toast is gone again at once',
      button('Pin', 'out.textContent = "Pinned to your shelf"; setTimeout(() => out.textContent = "", 400)'),
      click('Pin button'),
      'dom',
    ],
    [
      'a switch keeps its state in a class',
      '<style>#go{width:26px;height:12px;background:#bbb}#go.set{background:#084}</style><div id="go" onclick="go.classList.toggle(`set`)"></div>Reminders',
      click('Reminders switch'),
      'dom',
    ],
    [
      'a label forwards the click to a hidden box',
      '<style>:checked+label{color:green}</style><input type="checkbox" id="box" hidden><label id="go" for="box">Large print</label>',
      click('Large print checkbox'),
      'field',
    ],
    ['a click focuses a field', '<input id="go" aria-label="Author">', click('Author field'), 'focus'],
    [
      'a field formats what is typed',
      '<input id="go" oninput="this.value = this.value.replace(/\\D/g, ``).replace(/(\\d{4})(?=\\d)/g, `$1 `)">',
      type('400012345678'),
      'field',
    ],
    ['a script opens a tab', button('Catalogue', 'open("/status/200")'), click('Catalogue button'), 'tab'],
    [
      'an input outside the page opens the file chooser',
      button('Attach', 'Object.assign(document.createElement("input"), { type: "file" }).click()'),
      click('Attach button'),
      'browser',
    ],
    ['a download begins', '<a id="go" href="/attachment">Loans</a>', click('Loans link'), 'download'],
    [
      'a link leads to another page',
      '<a id="go" href="/status/200">Reading room</a>',
      click('Reading room link'),
      'navigation',
    ],
    [
      'a spinner passes',
      button(
        'Find',
        'out.className = "whirl"; await fetch("/slow/700"); out.className = ""; out.textContent = "Three books found"',
      ),
      click('Find button'),
      'dom',
    ],
    [
      'the effect comes late, by a timer',
      button('Renew', 'setTimeout(() => out.textContent = "Renewed until May", 900)'),
      click('Renew button'),
      'dom',
    ],
    [
      'analytics fail beside the effect',
      button(
        'Renew',
        'fetch("/analytics/event", { method: "POST" }); navigator.sendBeacon("/x"); out.textContent = "Renewed until May"',
      ),
      click('Renew button'),
      'dom',
    ],
    [
      'a long poll stays open beside the effect',
      button('Join', 'fetch("/held"); out.textContent = "You joined the book club"'),
      click('Join button'),
      'dom',
      SHORT,
    ],
    [
      'loose words name the row, not the button',
      `<a href="/status/200">Moby Dick</a> ${button('Edit', 'out.textContent = "Title and author of the book"')}`,
      click('Edit button for Moby Dick'),
      'dom',
    ],
    [
      'the effect lands in a place that also ticks',
      button(
        'Reset',
        'tick.textContent = "Stopped at zero"; clearInterval(timer)',
        '<p id="tick"></p><script>const timer = setInterval(() => tick.textContent = Date.now(), 300)</script>',
      ),
      click('Reset button'),
      'dom',
      OBSERVING,
    ],
    [
      'a component changes inside its shadow root',
      '<div id="go" style="width:90px"></div><script>go.attachShadow({ mode: "open" }).innerHTML = "<button style=width:70px onclick=this.nextSibling.textContent++>Like</button><b>1</b>"</script>',
      click('Like button'),
      'dom',
    ],
    [
      'the named pane scrolls',
      `<div id="go" aria-label="Results" style="height:200px;overflow:auto">${lines('Hit')}</div>${lines('Note')}`,
      scroll('Results list'),
      'scroll',
    ],
  ],
  'no-op': [
    [
      'a dead button only adds a tracker',
      button('Renew', 'document.body.append(document.createElement("script"))'),
      click('Renew button'),
      'dom',
    ],
    [
      'an editor wipes text on its own clock',
      '<textarea id="go"></textarea><script>setInterval(() => go.value = "", 700)</script>',
      type('Melville'),
      'field',
      { ...OBSERVING, patienceMs: 2000 },
    ],
    [
      'a dead button sits beside a carousel and a clock',
      button(
        'Renew',
        '',
        '<div id="ad" style="height:120px;width:300px"></div><p id="clock"></p><script>let n = 0; setInterval(() => ad.style.background = `hsl(${n++ * 97} 70% 50%)`, 350); setInterval(() => clock.textContent = new Date().toTimeString(), 1000)</script>',
      ),
      click('Renew button'),
      'dom',
      OBSERVING,
    ],
    [
      'a dead button sits beside a painted canvas',
      button(
        'Renew',
        '',
        '<canvas id="art"></canvas><script>let n = 0; setInterval(() => { const pen = art.getContext("2d"); pen.fillStyle = `hsl(${n++ * 97} 70% 50%)`; pen.fillRect(0, 0, 300, 150) }, 200)</script>',
      ),
      click('Renew button'),
      'dom',
      OBSERVING,
    ],
    [
      'an advert first turns after the click',
      button(
        'Renew',
        '',
        '<h2 id="ad">Offer</h2><script>const unseen = setInterval.bind(window); addEventListener("click", () => unseen(() => ad.textContent = "Offer " + Date.now(), 1000))</script>',
      ),
      click('Renew button'),
      'dom',
      { patienceMs: 2000 },
    ],
    ['a field refuses every key', '<input id="go" onbeforeinput="return false">', type('Melville'), 'field'],
    [
      'a field is restored a second later',
      '<input id="go" value="Anon" oninput="setTimeout(() => this.value = `Anon`, 1000)">',
      type('Melville'),
      'field',
    ],
    [
      'a leftover backdrop takes the click',
      `${button('Renew', 'out.textContent = "Renewed"')}<div style="position:absolute;inset:0;opacity:0"></div>`,
      click('Renew button'),
      'target',
    ],
    [
      'a box is ticked and unticked again',
      '<label><input id="go" type="checkbox" onchange="setTimeout(() => this.checked = false, 300)"> Reminders</label>',
      click('Reminders checkbox'),
      'field',
    ],
    ...Object.entries({
      'cells of a ticker': 'cells[Math.floor(Math.random() * 1500)].textContent = Math.floor(Math.random() * 99)',
      'lines of a feed':
        'board.prepend(Object.assign(document.createElement("p"), { textContent: "Sold at " + Math.random() })); board.lastChild.remove()',
    }).map(([what, change]) => [
      `a dead button sits beside 1,000 changes a second to ${what}`,
      button(
        'Renew',
        '',
        `<div id="board" style="height:380px;overflow:hidden">${'<b>10</b> '.repeat(1500)}</div><script>const cells = [...board.children]; setInterval(() => { for (let n = 0; n < 20; n++) { ${change} } }, 20)</script>`,
      ),
      click('Renew button'),
      'dom',
      { ...OBSERVING, observeMs: 2000 },
    ]),
    ['a link goes nowhere', '<a id="go" href="#">Opening hours</a>', click('Opening hours link'), 'dom'],
    [
      'a spinner passes and leaves nothing',
      button('Find', 'out.textContent = "Loading…"; setTimeout(() => out.textContent = "", 400)'),
      click('Find button'),
      'dom',
    ],
    ['there is nothing to scroll', '<p id="go">The end</p>', scroll(), 'dom'],
  ],
  'wrong-target': [
    [
      'the words only come close to the neighbour',
      `<button>Borrow now</button> ${button('Suggest', 'out.textContent = "Thank you"')}`,
      click('Borrow button'),
      'target',
    ],
    [
      'plain rows take clicks by script',
      '<ul><li>Fiction<li id="go">Poetry</ul><h2 id="out"></h2><script>addEventListener("click", (e) => out.textContent = "Shelf of " + e.target.textContent)</script>',
      click('Fiction row'),
      'target',
    ],
    [
      'the point is on the neighbour',
      `<button>Borrow</button> ${button('Suggest', 'out.textContent = "Thanks for the suggestion"')}`,
      click('Borrow button'),
      'target',
    ],
    [
      'the neighbour has a longer name',
      `<button>Save</button> ${button('Save as draft', 'out.textContent = "Kept"')}`,
      click('Save button'),
      'target',
    ],
    [
      'a shift puts another link under the pointer',
      '<style>a{display:block;height:40px}</style><div id="gap"></div><a href="/status/200">Events</a><a id="go" href="/status/201" onmouseover="gap.style.height = `40px`">Fees</a>',
      click(),
      'target',
    ],
    [
      'the focus is stolen before typing',
      '<label>Title <input id="go" onfocus="other.focus()"></label> <label>Author <input id="other"></label>',
      type('Emma'),
      'field',
    ],
    [
      'the words name another field',
      '<label>Title</label><input> <label>Author</label><input id="go">',
      type('Emma', 'Title field'),
      'field',
    ],
    [
      'the page scrolls instead of the pane',
      `<h2 id="go">Library</h2><aside style="position:fixed;right:0;top:0;height:300px;overflow:auto"><h3>Filters</h3>${lines('Genre')}</aside>${lines('Book')}`,
      scroll('Filters panel'),
      'scroll',
    ],
  ],
  'page-error': [
    [
      'a message comes after a timer',
      button(
        'Register',
        'setTimeout(() => out.innerHTML = "<small style=color:crimson>A card number is required</small>", 800)',
      ),
      click('Register button'),
      'message',
    ],
    [
      'an error toast is gone again',
      button(
        'Renew',
        'out.innerHTML = "<b role=alert>Could not renew the loan</b>"; setTimeout(() => out.textContent = "", 500)',
      ),
      click('Renew button'),
      'message',
    ],
    [
      'the browser refuses the form',
      '<form><input required> <button id="go">Register</button></form>',
      click('Register button'),
      'message',
    ],
    [
      'the server refuses what the page shows as done',
      button('Renew', 'out.textContent = "Renewed"; fetch("/status/409", { method: "PUT" })'),
      click('Renew button'),
      'network',
    ],
    ['a request fails in silence', button('Find', 'fetch("/reset").catch(() => {})'), click('Find button'), 'network'],
    [
      'a pleasant page has a bad status',
      '<a id="go" href="/status/404">Reading room</a>',
      click('Reading room link'),
      'navigation',
    ],
    ['the connection drops', '<a id="go" href="/reset">Reading room</a>', click('Reading room link'), 'navigation'],
    [
      'the new tab holds an error',
      '<a id="go" href="/status/503" target="_blank">Reading room</a>',
      click('Reading room link'),
      'tab',
    ],
    ['a download breaks off', '<a id="go" href="/broken-attachment">Loans</a>', click('Loans link'), 'download'],
    ['a download is not found', '<a id="go" href="/status/404" download>Loans</a>', click('Loans link'), 'download'],
    ['an alert complains', button('Renew', 'alert("Invalid card")'), click('Renew button'), 'dialog'],
  ],
  timeout: [
    [
      'a scripted spinner turns while a request hangs',
      button(
        'Find',
        'fetch("/held"); out.style = "width:30px;height:8px;background:#084"; setInterval(() => out.style.rotate = Date.now() / 3 % 360 + "deg", 40)',
      ),
      click('Find button'),
      'network',
      SHORT,
    ],
    [
      'a spinner stays without a request',
      button('Find', 'out.className = "whirl"'),
      click('Find button'),
      'loading',
      SHORT,
    ],
    [
      'a text says that it is still working',
      button('Send', 'go.textContent = "Sending…"'),
      click('Send button'),
      'loading',
      SHORT,
    ],
    [
      'a request hangs unseen',
      button('Find', 'const xhr = new XMLHttpRequest(); xhr.open("GET", "/held"); xhr.send()'),
      click('Find button'),
      'network',
      SHORT,
    ],
    ['a navigation hangs', '<a id="go" href="/held">Archive</a>', click('Archive link'), 'navigation', SHORT],
  ],
};

describe.concurrent.each(Object.entries(KINDS))('%s', (outcome, cases) => {
  test.for(cases)('when %s', async ([, html, action, source, options = {}], { open }) => {
    const verdict = await judge(open, { html, action, options });
    expect({ outcome: verdict.outcome, source: verdict.evidence[0].source }, verdict.reason).toEqual({
      outcome,
      source,
    });
    expect(verdict.ok).toBe(outcome === 'success');
  });
});

test('at pixel ratio 2 the change is found where it is, and the page keeps its ratio', async ({ open }) => {
  const page = await open(
    button('Reserve', 'far.textContent = "Reserved"', '<b id="far" style="position:fixed;left:600px;top:400px"></b>'),
    { deviceScaleFactor: 2 },
  );
  const { verdict, after } = await watchPage(stage.critic, page, BRISK).step(page.locator('#go'), () =>
    page.click('#go'),
  );
  const ratio = after.width / after.viewport.width;
  expect(verdict.ok).toBe(true);
  expect(verdict.regions.some(({ x, y }) => x / ratio > 550 && y / ratio > 350)).toBe(true);
  expect(await page.evaluate(() => devicePixelRatio)).toBe(2);
});

test('a warning in red is not taken for an error', async ({ open }) => {
  const html = button('Remove', 'out.innerHTML = "<b role=alert style=color:#c00>This cannot be undone.</b>"');
  const { evidence } = await judge(open, { html, action: click('Remove button') });
  expect(evidence.map(({ source }) => source)).not.toContain('message');
});

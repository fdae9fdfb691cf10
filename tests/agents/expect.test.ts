import { expect, vi } from 'vitest';
import { watchPage } from '../../src/agents/playwright.js';
import { BRISK, sideBySide, useStage } from './stage.js';

const stage = useStage();
const test = sideBySide(stage);
const saving = (handler, rest = '') =>
  `<button id="go">Save</button><div id="out"></div>${rest}<script>go.onclick = () => { ${handler} }</script>`;
const says = (html) => `out.innerHTML = ${JSON.stringify(html)};`;

async function judge(page, expectation, deadlineMs) {
  const watcher = watchPage(stage.critic, page, { ...BRISK, deadlineMs });
  return (await watcher.step('click the Save button', () => page.click('#go'), { expect: expectation })).verdict;
}

test.for([
  [
    'later than any wait',
    saving(`${says('Draft 2')} setTimeout(() => { ${says('Saved')} }, 2300)`),
    { appears: 'Saved' },
  ],
  [
    'over several elements',
    saving(says('<p>ORDER&nbsp;<b>sa</b>ved</p><p>today</p>')),
    { appears: 'order saved today' },
  ],
  ['briefly', saving(`${says('Saved')} setTimeout(() => { ${says('Ready')} }, 500)`), { appears: 'Saved' }],
  ['once more', saving(says('Saved'), '<p>Saved</p>'), { appears: 'Saved' }],
  [
    'far down',
    saving(`${says('Done')} far.append('Saved')`, '<p id="far" style="margin-top:9000px"></p>'),
    { appears: 'Saved' },
  ],
  ['in a shadow root', saving('out.attachShadow({ mode: "open" }).innerHTML = "<p>Saved</p>"'), { appears: 'Saved' }],
  ['in a frame', saving(says('<iframe srcdoc="Saved"></iframe>')), { appears: 'Saved' }],
  ['in a foreign frame', saving(says('Done <iframe sandbox srcdoc="Saved"></iframe>')), { appears: 'Saved' }],
  [
    'on a new document',
    saving('location = "/status/200"', '<a href="#">Reading room</a><p>Draft</p>'),
    { appears: 'Reading room', disappears: 'draft', url: '/status/200' },
  ],
] as const)('an expectation is met %s', async ([, html, expectation], { open }) => {
  const verdict = await judge(await open(html), expectation, 20_000);
  expect(verdict.ok, verdict.reason).toBe(true);
  expect(verdict.evidence).toContainEqual({ source: 'expect', detail: expect.stringContaining('as expected') });
});

test.for([
  [saving(says('Queued')), { appears: 'Saved' }, 'but did not; instead, the page says "Queued".'],
  [saving(says('Unsaved <i hidden>Saved</i>')), { appears: 'Saved' }, 'the page says "Unsaved"'],
  [saving(says('Queued'), '<p>Saved</p>'), { appears: 'Saved' }, 'but was there already'],
  [saving(says('Saved'), '<p>Draft</p>'), { appears: 'Saved', disappears: 'Draft' }, 'but is still there'],
  [saving(says('Saved')), { disappears: 'Draft' }, 'but was not on the page'],
  [saving('location = "/status/200?next=/orders"'), { url: '/orders' }, '/status/200'],
  [saving(''), { appears: 'Saved' }, 'did not react'],
  [saving(`${says('Saved')} fetch("/status/409", { method: "PUT" })`), { appears: 'Saved' }, 'HTTP 409'],
  [saving('location = "/status/500"'), { appears: 'Reading room' }, 'HTTP 500'],
] as const)('%s fails %j', async ([html, expectation, words], { open }) => {
  const verdict = await judge(await open(html), expectation, 1500);
  expect(verdict).toMatchObject({ ok: false, reason: expect.stringContaining(words) });
});

test('a bad expectation is refused before the action runs', async ({ open }) => {
  const watcher = watchPage(stage.critic, await open(saving('')));
  const perform = vi.fn();
  for (const bad of ['Saved', ['Saved'], { appear: 'Saved' }, { appears: ' \u200b' }, { appears: 7 }, { url: /a/ }]) {
    const step = watcher.step('click Save', perform, { expect: bad as never });
    await expect(step).rejects.toMatchObject({ code: 'bad-input', message: expect.stringContaining('expect') });
  }
  expect(perform).not.toHaveBeenCalled();
});

/* global chrome */

/** Chrome allows two captures a second, and the page needs time to react anyway. */
const SETTLE_MS = 600;

/** A service worker can neither start a worker nor import the runtime, so the critic lives in an offscreen document. */
async function openCritic() {
  const open = await chrome.runtime.getContexts({ contextTypes: ['OFFSCREEN_DOCUMENT'] });
  if (open.length > 0) return;
  await chrome.offscreen.createDocument({
    url: 'offscreen.html',
    reasons: ['WORKERS'],
    justification: 'Runs the critic in a Web Worker.',
  });
}

/** Stands for your agent's action. Its point is in pixels of the capture. */
function clickFirstButton() {
  const button = document.querySelector('button');
  const { x, y, width, height } = button.getBoundingClientRect();
  button.click();
  const box = [x, y, width, height].map((side) => side * devicePixelRatio);
  return { type: 'click', box, target: `${button.textContent} button` };
}

async function clickAndJudge(tab) {
  await openCritic();
  const capture = () => chrome.tabs.captureVisibleTab(tab.windowId, { format: 'png' });
  const before = await capture();
  const [{ result: action }] = await chrome.scripting.executeScript({
    target: { tabId: tab.id },
    func: clickFirstButton,
  });
  await new Promise((resolve) => setTimeout(resolve, SETTLE_MS));
  const { verdict, error } = await chrome.runtime.sendMessage({ step: { before, after: await capture(), action } });
  if (error) throw new Error(error);
  return verdict;
}

chrome.action.onClicked.addListener(async (tab) => {
  const [text, title] = await clickAndJudge(tab).then(
    ({ outcome, reason }) => [outcome, reason],
    (error) => ['?', error.message],
  );
  await chrome.action.setTitle({ title });
  await chrome.action.setBadgeText({ text });
});

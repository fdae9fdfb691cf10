/* global chrome */
import { loadCritic } from 'viscritic';

const loading = loadCritic();
// Messages carry only JSON, so the captures arrive as data URLs.
const blobOf = async (url) => (await fetch(url)).blob();

async function score({ before, after, action }) {
  const critic = await loading;
  return critic.score({ before: await blobOf(before), after: await blobOf(after), action });
}

chrome.runtime.onMessage.addListener(({ step }, _sender, respond) => {
  if (!step) return false;
  score(step).then(
    (verdict) => respond({ verdict }),
    (error) => respond({ error: error.message }),
  );
  return true;
});

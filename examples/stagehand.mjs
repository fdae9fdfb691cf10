// Judges what Stagehand 4 does. Its own `act` says `success: true` for a click on a dead button.
//
//   const watcher = await watchBrowser(await loadCritic(), stagehand.browser.cdpUrl, { task });
//   const { verdict } = await judgedAct(stagehand, watcher, 'click the Renew button');

const TYPES = {
  click: 'click',
  fill: 'type',
  type: 'type',
  press: 'key',
  selectOptionFromDropdown: 'select',
  hover: 'hover',
};

export async function judgedAct(stagehand, watcher, instruction) {
  // Asking the model first keeps its seconds out of the step, in which the page might change by itself.
  const [found] = (await stagehand.observe(instruction)).data;
  if (!found) throw new Error(`Stagehand found nothing for "${instruction}".`);
  const type = TYPES[found.method];
  const input = { [type === 'key' ? 'key' : 'text']: type === 'click' ? undefined : found.arguments?.[0] };
  const action = type ? { type, target: found.description, ...input } : instruction;
  return watcher.step(action, () => stagehand.act(found));
}

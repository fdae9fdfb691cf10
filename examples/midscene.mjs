// Judges every action that a Midscene agent takes, also those that `aiAct` plans.
//
//   const watcher = await watchBrowser(await loadCritic(), browser.wsEndpoint(), { task });
//   await watchMidscene(agent, watcher, (verdict) => console.log(verdict.outcome, verdict.reason));
//   await agent.aiAct(task);

const ACTIONS = {
  Tap: () => ({ type: 'click' }),
  Hover: () => ({ type: 'hover' }),
  Input: ({ value }) => ({ type: 'type', text: value }),
  KeyboardPress: ({ keyName }) => ({ type: 'key', key: keyName }),
  Scroll: ({ direction }) => ({ type: 'scroll', direction }),
  Navigate: ({ url }) => ({ type: 'navigate', url }),
  GoBack: () => ({ type: 'back' }),
};

// Each action's own `call` is wrapped, since Midscene skips `afterInvokeAction` when an action throws.
export async function watchMidscene(agent, watcher, onVerdict) {
  for (const entry of await agent.getActionSpace()) {
    const { name, call } = entry;
    if (!ACTIONS[name]) continue;
    entry.call = async function (param, ...rest) {
      // By now the point is in CSS pixels.
      const { center: [x, y] = [], description: target } = param?.locate ?? {};
      const action = { ...ACTIONS[name](param), x, y, target };
      const { verdict, value } = await watcher.step(action, () => call.call(this, param, ...rest));
      onVerdict(verdict);
      return value;
    };
  }
}

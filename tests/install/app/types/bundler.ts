import { domCamera, loadCritic, watch, type Verdict } from 'viscritic';
import { withRecovery } from 'viscritic/agents';

const critic = await loadCritic({ timeoutMs: 5000 });
const canvas = document.createElement('canvas');
export const verdict: Verdict = await critic.score({ before: canvas, after: new Blob(), action: 'wait' });
export const watcher = withRecovery(watch(critic, domCamera()));

// @ts-expect-error A browser has no paths.
await critic.score({ before: 'before.png', after: canvas, action: 'wait' });

import { CriticError, loadCritic, type Verdict } from 'viscritic';
import { bestOfN } from 'viscritic/agents';

const critic = await loadCritic({ backend: 'wasm' });
export const verdict: Verdict = await critic.score({ before: 'before.png', after: Buffer.of(), action: 'wait' });
export const isClosed = (error: unknown) => error instanceof CriticError && error.code === 'closed';
export const ranked = bestOfN(critic, { candidates: ['wait'], predict: async () => ({ before: 'a', after: 'b' }) });

// @ts-expect-error There is no such type of action.
await critic.score({ before: 'before.png', after: 'after.png', action: { type: 'dance' } });

import type { Outcome } from '../../src/core/types.js';
import type { Agent, Answer } from '../mcp/client.js';
import type { Fault } from './protocol.js';

export const CRITICS = ['none', 'snapshot-diff', 'viscritic', 'oracle'] as const;
export type CriticName = (typeof CRITICS)[number];

/** Performs an action and says how it went. Only the oracle may read the fault. */
type Critic = (agent: Agent, act: () => Promise<Answer>, fault: Fault | undefined) => Promise<Outcome>;

const COMPLAINT = /\balert\b|error|fail|invalid|denied|sorry|unable|cannot|could not|try again/i;

async function snapshotLines(agent: Agent): Promise<string[]> {
  const { own } = await agent.call('browser_snapshot');
  return own
    .slice(own.indexOf('### Snapshot'))
    .replace(/ \[(ref=\w+|active)\]/g, '')
    .split('\n');
}

export const critics: Record<CriticName, Critic> = {
  none: (_, act) => act().then(() => 'success'),
  // A scripted agent cannot read a diff, so this reads it: no change is a no-op, and a new complaint is an error.
  async 'snapshot-diff'(agent, act) {
    const before = await snapshotLines(agent);
    await act();
    const after = await snapshotLines(agent);
    if (after.join() === before.join()) return 'no-op';
    return after.some((line) => !before.includes(line) && COMPLAINT.test(line)) ? 'page-error' : 'success';
  },
  viscritic: async (_, act) => (await act()).verdict?.outcome ?? 'success',
  oracle: (_, act, fault) =>
    act().then(() => (!fault ? 'success' : fault.kind === 'wrong-row' ? 'wrong-target' : 'no-op')),
};

import { afterEach, expect, test, vi } from 'vitest';
import { Judge } from '../../src/agents/mcp/judge.js';
import { Session } from '../../src/agents/mcp/session.js';

afterEach(() => vi.useRealTimers());

/** A key press under a critic that never answers. */
function pressKey(signal = new AbortController().signal) {
  vi.useFakeTimers();
  const session = new Session(new Judge({ critic: () => new Promise(() => {}) }));
  const tab = { page: {}, modalStates: () => [] };
  const context = { config: {}, ensureTab: async () => tab, redactSecrets: (text) => text };
  const run = { name: 'browser_press_key', context, params: { key: 'a' }, perform: vi.fn(async () => {}) };
  const answering = session.answer({ name: run.name, arguments: run.params }, signal, async (call) => {
    await session.watch(run, call);
    return { content: [{ type: 'text', text: 'Pressed' }] };
  });
  return { answering, perform: run.perform };
}

test('a critic that hangs holds the action up only so long, and it then runs once', async () => {
  const { answering, perform } = pressKey();
  await vi.runAllTimersAsync();
  expect((await answering).content.map(({ text }) => text)).toEqual([
    'Pressed',
    'VisCritic: this action was not judged. The critic did not answer in time.',
  ]);
  expect(perform).toHaveBeenCalledOnce();
});

test('a call that is cancelled before its action began never acts', async () => {
  const cancel = new AbortController();
  const { answering, perform } = pressKey(cancel.signal);
  await vi.advanceTimersByTimeAsync(100);
  cancel.abort();
  await expect(answering).rejects.toMatchObject({ code: 'aborted' });
  await vi.runAllTimersAsync();
  expect(perform).not.toHaveBeenCalled();
});

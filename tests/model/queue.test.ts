import { getEventListeners } from 'node:events';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, test, vi } from 'vitest';
import { createQueue } from '../../src/model/queue.js';

function heldJob() {
  let release;
  const result = new Promise((resolve) => (release = resolve));
  return { job: () => result, release };
}

test('jobs never overlap, and each caller gets its own answer or error', async () => {
  const queue = createQueue();
  let running = 0;
  const calls = Array.from({ length: 100 }, (_, index) =>
    queue.run(async () => {
      expect(++running).toBe(1);
      await nextTurn();
      running--;
      if (index === 7) throw new Error('seven');
      return index;
    }),
  );
  const answers = await Promise.all(calls.map((call) => call.catch((error) => error.message)));
  expect(answers).toEqual(calls.map((_, index) => (index === 7 ? 'seven' : index)));
});

test('an abort rejects at once, but the next job waits for the one that had begun', async () => {
  const queue = createQueue();
  const { job, release } = heldJob();
  const controller = new AbortController();
  const [aborted, next] = [vi.fn(), vi.fn(async () => 'next')];
  const calls = [queue.run(job, controller.signal), queue.run(aborted, controller.signal)];
  const last = queue.run(next);
  controller.abort();
  await Promise.all(calls.map((call) => expect(call).rejects.toMatchObject({ code: 'aborted' })));
  expect(next).not.toHaveBeenCalled();
  release();
  expect(await last).toBe('next');
  expect(aborted).not.toHaveBeenCalled();
});

test('a finished call leaves no listener on its signal', async () => {
  const { signal } = new AbortController();
  await createQueue().run(async () => 1, signal);
  expect(getEventListeners(signal, 'abort')).toEqual([]);
});

test('close rejects open and later calls, and waits for the running job', async () => {
  const queue = createQueue();
  const { job, release } = heldJob();
  const closed = vi.fn();
  const calls = [queue.run(job), queue.run(job)];
  const closing = queue.close().then(closed);
  await Promise.all([...calls, queue.run(job)].map((call) => expect(call).rejects.toMatchObject({ code: 'closed' })));
  expect(closed).not.toHaveBeenCalled();
  release();
  await closing;
});

test('a full queue refuses the next call and keeps the others', async () => {
  const queue = createQueue(2);
  const { job, release } = heldJob();
  const calls = [queue.run(job), queue.run(job), queue.run(job)];
  await expect(queue.run(job)).rejects.toMatchObject({ code: 'too-large' });
  release('done');
  expect(await Promise.all(calls)).toEqual(['done', 'done', 'done']);
});

import type { Draft } from '../importer.js';

/** For formats that keep one frame a step, taken before it: a step's after frame is the next one's before frame. */
export async function* chainFrames(drafts: AsyncIterable<Draft> | Iterable<Draft>): AsyncGenerator<Draft> {
  let previous: Draft | undefined;
  let failure: unknown;
  try {
    for await (const draft of drafts) {
      if (previous) yield draft.episode === previous.episode ? chain(previous, draft) : previous;
      previous = draft;
    }
  } catch (error) {
    failure = error;
  }
  if (previous) yield previous;
  if (failure) throw failure;
}

function chain(draft: Draft, next: Draft): Draft {
  const hasGap = next.number > draft.number + 1;
  const note = hasGap
    ? 'The recording leaves out the next action, whose effect the after frame also shows.'
    : draft.note;
  return { ...draft, after: next.before, note };
}

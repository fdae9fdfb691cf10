import { parseAction } from '../../core/action.js';
import { asCriticError, CriticError } from '../../core/errors.js';
import { checkTask } from '../../core/input.js';
import { readRunPicture } from '../pictures.js';
import type { Draft, Entry, Source } from './importer.js';

/** Checks a draft as any other input is checked, and gives it its id. */
export async function finishDraft(draft: Draft, { name, path }: Source): Promise<Entry> {
  const episode = draft.episode === undefined ? name : `${name}/${draft.episode}`;
  const id = `${episode}/${draft.number}`;
  const { before, after, action, skipped, damaged, note } = draft;
  if (damaged) return { id, episode, error: new CriticError('bad-input', `${path}, ${damaged}`) };
  if (skipped) return { id, episode, skipped };
  if (!before || !after) return { id, episode, skipped: `No frame was recorded ${before ? 'after' : 'before'} it.` };
  try {
    const fields = typeof action === 'function' ? action(await readRunPicture(before, 'before')) : action;
    const passed = typeof draft.passed === 'boolean' ? draft.passed : undefined;
    return { id, episode, before, after, action: parseAction(fields), task: checkTask(draft.task), passed, note };
  } catch (error) {
    return { id, episode, error: asCriticError(error, 'bad-input', 'Cannot read the step') };
  }
}

import { parseAction } from '../../core/action.js';
import { asCriticError, CriticError } from '../../core/errors.js';
import { checkTask } from '../../core/input.js';
import type { Action } from '../../core/types.js';
import { readRunPicture } from '../pictures.js';
import type { Draft, Entry, Source } from './importer.js';

/** Checks a draft as any other input is checked, and gives it its id. */
export async function finishDraft(draft: Draft, { name, path }: Source): Promise<Entry> {
  const episode = draft.episode === undefined ? name : `${name}/${draft.episode}`;
  const id = `${episode}/${draft.number}${(draft.part ?? 1) > 1 ? `.${draft.part}` : ''}`;
  const { before, after, damaged, note } = draft;
  if (damaged) return { id, episode, error: new CriticError('bad-input', `${path}, ${damaged}`) };
  try {
    const task = checkTask(draft.task);
    if (draft.skipped || !before || !after) {
      const skipped = draft.skipped ?? `No frame was recorded ${before ? 'after' : 'before'} it.`;
      return { id, episode, skipped, before, after, task, action: await actionOf(draft).catch(() => undefined) };
    }
    const passed = typeof draft.passed === 'boolean' ? draft.passed : undefined;
    return { id, episode, before, after, action: await actionOf(draft), task, passed, note };
  } catch (error) {
    return { id, episode, error: asCriticError(error, 'bad-input', 'Cannot read the step') };
  }
}

async function actionOf({ action, before, after }: Draft): Promise<Action> {
  const frame = before ?? after;
  return parseAction(typeof action === 'function' && frame ? action(await readRunPicture(frame, 'before')) : action);
}

import { joinPath, nameOf, parentOf } from '../../folder.js';
import type { RunPicture } from '../../types.js';
import type { Importer, Source } from '../importer.js';
import { pictureBeside } from '../support/find-picture.js';
import { hasKeys, jsonLines, parseCompanion, readCompanion } from '../support/json.js';
import { readPyautogui } from '../support/pyautogui.js';

interface Row {
  step_num: number;
  /** Some runners wrap the source in an object. */
  action: string | { command: string };
  screenshot_file: string;
  Error: string;
}

export const osWorld: Importer = {
  name: 'OSWorld',
  recognises: ({ head }) => hasKeys(head, 'step_num', 'action_timestamp'),
  async *read(source) {
    const task = await taskOf(source);
    const score = parseFloat((await readCompanion(source.folder, joinPath(source.path, '../result.txt'))) ?? '');
    const passed = Number.isNaN(score) ? undefined : score >= 1;
    // A row's frame is taken after its action.
    let after: RunPicture | undefined;
    for await (const { number, value: row, damaged } of jsonLines<Row>(source.file)) {
      const before = after;
      after = row?.screenshot_file ? pictureBeside(source, row.screenshot_file) : undefined;
      if (!row) yield { number, damaged };
      else if (row.Error) yield { number, skipped: `The runner stopped with an error: ${row.Error}` };
      else {
        const code = typeof row.action === 'string' ? row.action : row.action?.command;
        yield { number: row.step_num ?? number, before, after, task, passed, ...readPyautogui(code ?? '') };
      }
    }
  },
};

/** The results lie in `<domain>/<task id>/`, and the task's text in the benchmark's own folder, somewhere above. */
async function taskOf({ folder, path }: Source): Promise<string | undefined> {
  const run = parentOf(path);
  const example = `evaluation_examples/examples/${nameOf(parentOf(run))}/${nameOf(run)}.json`;
  for (let above = run; above !== parentOf(above); above = parentOf(above)) {
    const text = await readCompanion(folder, joinPath(parentOf(above), example));
    if (text) return parseCompanion<{ instruction: string }>(text)?.instruction;
  }
  return undefined;
}

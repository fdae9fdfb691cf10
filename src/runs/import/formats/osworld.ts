import { joinPath, nameOf, parentOf } from '../../folder.js';
import type { RunPicture } from '../../types.js';
import type { Draft, Importer, Source } from '../importer.js';
import { Desktop } from '../support/desktop.js';
import { pictureBeside } from '../support/find-picture.js';
import { hasKeys, jsonLines, parseCompanion, readCompanion } from '../support/json.js';
import { sourceOf } from '../support/osworld-actions.js';
import { readPyautogui } from '../support/pyautogui.js';

interface Row {
  step_num: number;
  action_timestamp: string;
  action: unknown;
  natural_language_action: string;
  screenshot_file: string;
  instruction: string;
  Error: string;
}

/** The rows that share one picture. */
interface Move {
  number: number;
  source: string;
  words?: string;
  file?: string;
  /** Stands in for a row that holds no action. */
  unread?: Pick<Draft, 'skipped' | 'damaged'>;
}

interface Attempt {
  moves: Move[];
  task?: string;
  /** Most runners save the frame after an action. Those that write no timestamp save the one before it. */
  savesBefore?: boolean;
}

export const osWorld: Importer = {
  name: 'OSWorld',
  recognises: ({ head, path }) =>
    hasKeys(head, 'step_num', 'action_timestamp') ||
    (nameOf(path) === 'traj.jsonl' && ['step_num', 'instruction', 'Error'].some((key) => hasKeys(head, key))),
  async *read(source) {
    const attempts = await attemptsOf(source);
    const task = attempts[0]!.task ?? (await taskOf(source));
    const score = parseFloat((await readCompanion(source.folder, joinPath(source.path, '../result.txt'))) ?? '');
    const firstFrames = await firstFramesOf(source);
    for (const [index, attempt] of attempts.entries()) {
      // The score, and a first frame without a time in its name, are overwritten by each attempt.
      const fromLast = attempts.length - 1 - index;
      const passed = Number.isNaN(score) || fromLast > 0 ? undefined : score >= 1;
      const episode = index > 0 ? `attempt-${index + 1}` : undefined;
      for (const draft of draftsOf(source, attempt, firstFrames.at(-1 - fromLast))) {
        yield { ...draft, episode, task, passed };
      }
    }
  },
};

/** A task that is run again appends to its file, from step 1. */
async function attemptsOf({ file }: Source): Promise<Attempt[]> {
  const attempts: Attempt[] = [{ moves: [] }];
  for await (const { value: row, damaged, number: line } of jsonLines<Row>(file)) {
    const last = attempts.at(-1)!.moves.at(-1);
    const next = (last?.number ?? 0) + 1;
    if (!row || row.Error) {
      const unread = row ? { skipped: `The runner stopped with an error: ${row.Error}` } : { damaged };
      attempts.at(-1)!.moves.push({ number: next, source: '', unread });
      continue;
    }
    if (typeof row.instruction === 'string') attempts[0]!.task ??= row.instruction;
    if (row.step_num === undefined && row.action === undefined) continue;
    const number = row.step_num ?? line;
    if (last && number <= 1 && number < last.number) attempts.push({ moves: [] });
    const attempt = attempts.at(-1)!;
    attempt.savesBefore = !row.action_timestamp && /^step_\d+(?:_milestone)?\.png$/.test(row.screenshot_file ?? '');
    const source = sourceOf(row.action);
    const words = typeof row.natural_language_action === 'string' ? row.natural_language_action : undefined;
    // A picture is named by its step and its second, so a quick action overwrites the one before it.
    if (last?.number === number && last.file && last.file === row.screenshot_file) last.source += `\n${source}`;
    else attempt.moves.push({ number, source, words, file: row.screenshot_file });
  }
  return attempts;
}

function* draftsOf(source: Source, { moves, savesBefore }: Attempt, firstFrame?: string): Generator<Draft> {
  const files = moves.map(({ file }) => file);
  const frames = (savesBefore ? files : [firstFrame, ...files]).map((file) =>
    file ? pictureBeside(source, file) : undefined,
  );
  const desktop = new Desktop();
  let gestureStart: RunPicture | undefined;
  let part = 0;
  for (const [index, { number, source: code, words, unread }] of moves.entries()) {
    part = number === moves[index - 1]?.number ? part + 1 : 1;
    const read = unread ?? readPyautogui(code, { desktop, target: words });
    const before = gestureStart ?? frames[index];
    gestureStart = desktop.isMidGesture && read.skipped ? before : undefined;
    yield { number, part, before, after: frames[index + 1], ...read };
  }
}

/** Some runners save the screen before the first action. */
async function firstFramesOf({ folder, path }: Source): Promise<string[]> {
  const names = (await folder.list(parentOf(path))).map(({ name }) => name);
  return names.filter((name) => /^(?:step_0(?:_[\d@]+)?|initial_state)\.png$/.test(name)).sort();
}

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

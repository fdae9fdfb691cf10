import { digestOf } from '../../bytes.js';
import { joinPath, nameOf } from '../../folder.js';
import { base64Picture } from '../../pictures.js';
import type { RunPicture } from '../../types.js';
import type { Draft, Importer, Source } from '../importer.js';
import { findPicture, pictureBeside } from '../support/find-picture.js';
import { hasKeys, jsonValues, type Loose } from '../support/json.js';
import { readActionText } from '../support/online-mind2web-actions.js';

/** The second layout's step. In the first, a step is its action alone. */
interface Step {
  /** Of the page before the action. */
  screenshot: string;
  action: string;
  url: string;
}

export const onlineMind2Web: Importer = {
  name: 'Online-Mind2Web',
  recognises: ({ head }) => hasKeys(head, 'action_history') && (hasKeys(head, 'task') || hasKeys(head, 'screenshot')),
  async *read(source) {
    for await (const run of jsonValues<{ task: string; action_history: (string | Step)[] }>(source.file, '$')) {
      const steps = (run.action_history ?? []).map((step) => (typeof step === 'string' ? { action: step } : step));
      const frames = await framesOf(source, steps);
      for (const [number, step] of steps.entries()) {
        const [before, next] = [frames[number], frames[number + 1]];
        // A recorder whose capture failed names its last picture again.
        const after = next?.name === before?.name ? undefined : next;
        const draft = { number, before, after, task: run.task, ...readActionText(step?.action ?? '', step?.url) };
        yield (await opensStartPage(draft)) ? { ...draft, before: undefined } : draft;
      }
    }
  },
};

/** The frame before each step, and the one after the last if there is one. */
async function framesOf(source: Source, steps: (Loose<Step> | undefined)[]): Promise<(RunPicture | undefined)[]> {
  const names = (await source.folder.list(joinPath(source.path, '../trajectory'))).map(({ name }) => name).sort();
  const pictures = names.filter((name) => /^\d+(?:_full_screenshot\w*)?\.(?:png|jpe?g|webp)$/i.test(name));
  const numbered = new Map(pictures.map((name) => [parseInt(name), name]));
  const frames: (RunPicture | undefined)[] = [];
  for (const [number, step] of steps.entries()) {
    const named =
      step?.screenshot === undefined ? (numbered.get(number) ?? `${number}_full_screenshot.png`) : step.screenshot;
    if (!named) frames.push(undefined);
    else if (named.startsWith('data:')) frames.push(base64Picture(named, `${source.path}, step ${number}`));
    else frames.push(await findPicture(source, [`trajectory/${nameOf(named)}`, named]));
  }
  // Steps that name their own pictures may count them from 1.
  const last = steps.at(-1)?.screenshot === undefined && numbered.get(steps.length);
  return last ? [...frames, pictureBeside(source, `trajectory/${last}`)] : frames;
}

/** Many recorders list the opening of the start page as a step, and give it the picture of that page. */
async function opensStartPage({ number, action, before, after }: Draft): Promise<boolean> {
  if (number > 0 || typeof action !== 'object' || action.type !== 'navigate' || !before || !after) return false;
  const [first, second] = await Promise.all([before, after].map((frame) => frame.read().then(digestOf, () => frame)));
  return first === second;
}

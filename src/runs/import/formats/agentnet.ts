import type { Draft, Importer, Source } from '../importer.js';
import { chainFrames } from '../support/chain.js';
import { findPicture } from '../support/find-picture.js';
import { hasKeys, jsonLines, jsonValues, type Loose } from '../support/json.js';
import { readPyautogui } from '../support/pyautogui.js';

/** The data set has `traj`, one episode a line; its benchmark has `steps`, one episode a file. */
interface Episode {
  task_id: string;
  instruction: string;
  user_task_description: string;
  task_completed: boolean;
  traj: { index: number; image: string; value: { code: string; action: string } }[];
  steps: { step_num: number; image: string; action: string; inner_monologue: { low_level_instruction: string } }[];
}

export const agentNet: Importer = {
  name: 'AgentNet',
  recognises: ({ head }) => hasKeys(head, 'traj', 'image') || hasKeys(head, 'steps', 'step_num', 'image'),
  async *read(source) {
    if (!/\.jsonl$/i.test(source.path)) {
      for await (const episode of jsonValues<Episode>(source.file, '$')) yield* chainFrames(draftsOf(source, episode));
      return;
    }
    for await (const { number, value, damaged } of jsonLines<Episode>(source.file)) {
      if (value) yield* chainFrames(draftsOf(source, value, value.task_id ?? String(number)));
      else yield { number, damaged };
    }
  },
};

async function* draftsOf(source: Source, run: Loose<Episode>, episode?: string): AsyncGenerator<Draft> {
  const steps = run.traj
    ? run.traj.map((step) => [step?.index, step?.image, step?.value?.code, step?.value?.action] as const)
    : (run.steps ?? []).map(
        (step) => [step?.step_num, step?.image, step?.action, step?.inner_monologue?.low_level_instruction] as const,
      );
  for (const [place, [number, image, code, target]] of steps.entries()) {
    yield {
      number: number ?? place,
      episode,
      before: image ? await findPicture(source, [`images/${image}`, image]) : undefined,
      task: run.instruction ?? run.user_task_description,
      passed: run.task_completed,
      ...readPyautogui(code ?? '', { normalised: true, target }),
    };
  }
}

import { observe, type Observation } from '../../src/core/features/observation.js';
import { compareFrames } from '../../src/core/features/scene.js';
import { OUTCOMES, type Action, type Frame } from '../../src/core/types.js';
import type { LabelledStep } from '../../src/node/labelled-steps.js';
import type { InputMaker } from './native-model.js';
import type { Example } from './shard.js';
import { targetsOf } from './targets.js';

export function scaleAction(action: Action, by: number): Action {
  const { x, y, box } = action;
  if (x === undefined || y === undefined) return action;
  return { ...action, x: x * by, y: y * by, box: box && [box[0] * by, box[1] * by, box[2] * by, box[3] * by] };
}

/** The last observation of each after frame. Rewordings of a step follow one another, and share it. */
const observed = new WeakMap<Frame, { before: Frame; aim: string; observation: Observation }>();

async function observationOf(
  before: Frame,
  after: Frame,
  action: Action,
  { reader, align }: InputMaker,
): Promise<Observation> {
  const aim = String([action.x, action.y, action.box]);
  const last = observed.get(after);
  if (last?.before === before && last.aim === aim) return last.observation;
  const observation = await observe(compareFrames(before, after, action, align), reader);
  observed.set(after, { before, aim, observation });
  return observation;
}

/** `scale` is the frames' size over that of the step's own pictures. */
export async function exampleOf(
  step: LabelledStep,
  before: Frame,
  after: Frame,
  scale: number,
  maker: InputMaker,
): Promise<Example> {
  const action = scaleAction(step.action, scale);
  const observation = await observationOf(before, after, action, maker);
  const input = await maker.build(observation, { action, task: step.task }, maker.reader);
  const progress = step.fields?.progress;
  return {
    input,
    outcome: OUTCOMES.indexOf(step.label),
    progress: typeof progress === 'number' && Math.abs(progress) <= 1 ? progress : NaN,
    ...targetsOf(step, input, (scale * observation.scene.after.width) / after.width),
  };
}

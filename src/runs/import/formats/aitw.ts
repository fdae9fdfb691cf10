import { chunksOf, nameOf } from '../../folder.js';
import { ENDS_THE_RUN, type ActionFields, type Draft, type Importer, type Size, type Source } from '../importer.js';
import { chainFrames } from '../support/chain.js';
import { findPicture } from '../support/find-picture.js';
import { gunzip } from '../support/gzip.js';
import { hasKeys, jsonValues, parseCompanion } from '../support/json.js';
import { rawPicture } from '../support/raw-picture.js';
import { readExamples } from '../support/tfrecord.js';

/** A step of Android in the Zoo, which is AITW as JSON with picture files. */
interface ZooStep {
  step_id: number;
  instruction: string;
  image_path: string;
  result_action_type: number;
  result_action_text: string;
  result_touch_yx: string;
  result_lift_yx: string;
  coat_action_desc: string;
}

/** `[y, x]`, from 0 to 1. */
type Place = readonly (number | undefined)[] | undefined;

const ACTION = { type: 3, gesture: 4, back: 5, home: 6, enter: 7 };
const LONGEST_TAP = 0.04;

export const aitw: Importer = {
  name: 'AITW',
  // The published files have no extension: general-00000-of-00321.
  recognises: ({ head, path }) =>
    hasKeys(head, 'result_action_type') || /\.tfrecord|-\d{5}-of-\d{5}(?:\.gz)?$/i.test(nameOf(path)),
  read: (source) => chainFrames(hasKeys(source.head, 'result_action_type') ? zooDrafts(source) : recordDrafts(source)),
};

async function* recordDrafts({ file, path }: Source): AsyncGenerator<Draft> {
  const [first, second] = await file.read(0, 2);
  for await (const features of readExamples(first === 0x1f && second === 0x8b ? gunzip(file) : chunksOf(file))) {
    const numbers = (name: string): number[] => features.get(name)?.numbers ?? [];
    const text = (name: string): string => new TextDecoder().decode(features.get(name)?.bytes[0]);
    const [number = 0] = numbers('step_id');
    const [episode, pixels] = [text('episode_id'), features.get('image/encoded')?.bytes[0]];
    if (!episode) throw new Error('its records are not those of AITW');
    const size = { width: numbers('image/width')[0] ?? 0, height: numbers('image/height')[0] ?? 0 };
    const gesture = [numbers('results/yx_touch'), numbers('results/yx_lift')] as const;
    const action = actionOf(numbers('results/action_type')[0], text('results/type_action'), ...gesture);
    yield {
      number,
      episode,
      before: pixels && rawPicture(`${path}, ${episode}, step ${number}`, pixels, size),
      task: text('goal_info'),
      ...(action ? { action: action(size) } : { skipped: ENDS_THE_RUN }),
    };
  }
}

async function* zooDrafts(source: Source): AsyncGenerator<Draft> {
  for await (const step of jsonValues<ZooStep>(source.file, '$.*')) {
    const [touch, lift] = [step.result_touch_yx, step.result_lift_yx].map((text) => parseCompanion<number[]>(text));
    const action = actionOf(step.result_action_type, step.result_action_text, touch, lift);
    const path = step.image_path;
    yield {
      number: step.step_id ?? 0,
      before: path ? await findPicture(source, [nameOf(path), path]) : undefined,
      task: step.instruction,
      ...(action
        ? { action: (size) => ({ ...action(size), target: step.coat_action_desc }) }
        : { skipped: ENDS_THE_RUN }),
    };
  }
}

function actionOf(
  type: number | undefined,
  text: string | undefined,
  touch: Place,
  lift: Place,
): ((size: Size) => ActionFields) | undefined {
  if (type === ACTION.type) return () => ({ type: 'type', text });
  if (type === ACTION.back) return () => ({ type: 'back' });
  if (type === ACTION.home || type === ACTION.enter)
    return () => ({ type: 'key', key: type === ACTION.home ? 'Home' : 'Enter' });
  if (type !== ACTION.gesture) return undefined;
  const [y = NaN, x = NaN] = touch ?? [];
  const [liftY = y, liftX = x] = lift ?? [];
  const [down, right] = [liftY - y, liftX - x];
  // The content moves with the finger, so the scroll goes the other way.
  const direction = Math.abs(down) > Math.abs(right) ? (down < 0 ? 'down' : 'up') : right < 0 ? 'right' : 'left';
  const gesture = Math.hypot(down, right) <= LONGEST_TAP ? { type: 'click' } : { type: 'scroll', direction };
  return ({ width, height }) => ({ ...gesture, x: Math.round(x * width), y: Math.round(y * height) });
}

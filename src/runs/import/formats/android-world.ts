import { scrollDirectionOf } from '../../../core/action/verbs.js';
import { concatBytes } from '../../bytes.js';
import type { RunFile } from '../../folder.js';
import type { RunPicture } from '../../types.js';
import { ENDS_THE_RUN, NO_ACTION, type Draft, type Importer } from '../importer.js';
import { gunzip } from '../support/gzip.js';
import { parseCompanion, type Loose } from '../support/json.js';
import { arrayOf, PythonObject, readPickle } from '../support/pickle.js';
import { rawPicture } from '../support/raw-picture.js';

/** A pickle cannot be read in pieces, and this one holds three bare frames a step. */
const MAX_PICKLE_BYTES = 1_000_000_000;

interface JsonAction {
  action_type: string;
  index: number;
  x: number;
  y: number;
  text: string;
  direction: string;
  app_name: string;
}

interface UiElement {
  text: string;
  content_description: string;
  hint_text: string;
  bbox_pixels: unknown;
}

interface Episode {
  goal?: string;
  is_successful?: number;
  /** For each key of a step, its values in step order. NaN if the task could not start. */
  episode_data?: Record<string, unknown[] | undefined>;
}

export const androidWorld: Importer = {
  name: 'AndroidWorld',
  recognises: ({ path }) => /\.pkl\.gz$/i.test(path),
  async *read({ file, path }) {
    const episodes = [readPickle(await inflate(file))].flat() as Episode[];
    for (const [index, run] of episodes.entries()) {
      yield* draftsOf(run, episodes.length > 1 ? String(index) : undefined, path);
    }
  },
};

async function inflate(file: RunFile): Promise<Uint8Array> {
  const pieces: Uint8Array[] = [];
  let length = 0;
  for await (const piece of gunzip(file)) {
    length += piece.length;
    if (length > MAX_PICKLE_BYTES) throw new Error(`it unpacks past the limit of ${MAX_PICKLE_BYTES / 1e9} GB`);
    pieces.push(piece);
  }
  return concatBytes(pieces);
}

function* draftsOf(run: Episode, episode: string | undefined, path: string): Generator<Draft> {
  const data = run.episode_data ?? {};
  const frame = (key: string, step: number): RunPicture | undefined => {
    const { data: pixels, shape: [height = 0, width = 0] = [] } = arrayOf(data[key]?.[step]) ?? {};
    return pixels && rawPicture(`${path}, ${key} ${step}`, pixels, { width, height });
  };
  const steps = data.action_output ?? data.action_output_json;
  for (let number = 0; Array.isArray(steps) && number < steps.length; number++) {
    // The frames with marks differ wherever a mark moved, so they are the last choice.
    const [before, after] =
      [
        [frame('before_screenshot', number), frame('after_screenshot', number)],
        [frame('raw_screenshot', number), frame('raw_screenshot', number + 1)],
        [frame('before_screenshot_with_som', number), frame('after_screenshot_with_som', number)],
      ].find((pair) => pair.every(Boolean)) ?? [];
    const reply = String(data.action_output?.[number]);
    const action =
      stateOf<JsonAction>(data.action_output_json?.[number]) ??
      parseCompanion<JsonAction>(reply.slice(reply.indexOf('{', reply.indexOf('Action:')), reply.lastIndexOf('}') + 1));
    const elements = (data.before_ui_elements ?? data.before_element_list)?.[number] as unknown[] | undefined;
    const passed =
      typeof run.is_successful === 'number' && !Number.isNaN(run.is_successful) ? run.is_successful > 0.5 : undefined;
    const element = stateOf<UiElement>(elements?.[action?.index ?? -1]);
    yield { number, episode, before, after, task: run.goal, passed, ...actionOf(action ?? {}, element) };
  }
}

/** The fields of a dataclass, or of a plain dictionary. */
function stateOf<Shape>(value: unknown): Loose<Shape> | undefined {
  return ((value instanceof PythonObject ? value.state : value) ?? undefined) as Loose<Shape> | undefined;
}

function actionOf(action: Loose<JsonAction>, element: Loose<UiElement> | undefined): Partial<Draft> {
  const { x, y, text, direction = '' } = action;
  const sides = stateOf<Record<`${'x' | 'y'}_${'min' | 'max'}`, number>>(element?.bbox_pixels);
  const { x_min: left = 0, x_max: right = 0, y_min: top = 0, y_max: bottom = 0 } = sides ?? {};
  const target = element?.text || element?.content_description || element?.hint_text;
  const place = { x, y, box: sides && [left, top, right - left, bottom - top], target };
  switch (action.action_type) {
    case 'click':
    case 'double_tap':
    case 'long_press':
      return { action: { type: 'click', ...place } };
    case 'input_text':
      return { action: { type: 'type', ...place, text } };
    case 'scroll':
    case 'swipe':
      return {
        action: {
          type: 'scroll',
          ...place,
          direction: scrollDirectionOf(action.action_type, direction),
        },
      };
    case 'keyboard_enter':
      return { action: { type: 'key', key: 'Enter' } };
    case 'navigate_home':
      return { action: { type: 'key', key: 'Home' } };
    case 'navigate_back':
      return { action: { type: 'back' } };
    case 'open_app':
      return { action: { type: 'navigate', target: action.app_name } };
    case 'wait':
      return { action: { type: 'wait' } };
    default:
      return { skipped: action.action_type === 'status' ? ENDS_THE_RUN : NO_ACTION };
  }
}

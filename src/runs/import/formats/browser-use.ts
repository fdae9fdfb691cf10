import { joinPath, nameOf } from '../../folder.js';
import { base64Picture, readRunPicture } from '../../pictures.js';
import type { RunPicture } from '../../types.js';
import { bundleNote, ENDS_THE_RUN, joinNotes, NO_ACTION } from '../importer.js';
import type { ActionFields, Draft, Importer, Source } from '../importer.js';
import { chainFrames } from '../support/chain.js';
import { findPicture } from '../support/find-picture.js';
import { hasKeys, jsonValues, parseCompanion, readCompanion, type Loose } from '../support/json.js';
import { inferPixelRatio, type ViewportClue } from '../support/pixel-ratio.js';

interface Parameters {
  coordinate_x: number;
  coordinate_y: number;
  text: string;
  keys: string;
  url: string;
  down: boolean;
}

interface HistoryItem {
  model_output: { action: Record<string, Parameters>[] };
  result: { extracted_content: string; error: string; metadata: Record<string, number> }[];
  state: {
    screenshot_path: string;
    /** Base64, in older versions. */
    screenshot: string;
    interacted_element: { ax_name: string; attributes: Record<string, string> }[];
  };
  state_message: string;
}

type ReadAction = Pick<Draft, 'note' | 'skipped'> & { action?: ActionFields };

/** Actions by the start of their name, which has changed between versions. The others work on files. */
const TYPES = Object.entries({
  click: /^click/,
  type: /^input/,
  select: /^select_dropdown/,
  scroll: /^scroll|^find_text/,
  key: /^send_keys/,
  navigate: /^(?:navigate|go_to_url|open_tab|search(?:_google)?)$/,
  back: /^go_back/,
  wait: /^wait/,
  drag: /^drag/,
  upload: /^upload_file/,
  look: /^(?:extract|screenshot|search_page|find_elements|(?:get_)?dropdown_options|get_ax_tree)/,
  other: /^(?:switch|close|evaluate|execute_js)/,
});
const DOUBTFUL_SCALE = "The run does not tell its pixel ratio, so the action's point is left out. Give --pixel-ratio.";

export const browserUse: Importer = {
  name: 'browser-use',
  recognises: ({ head }) => hasKeys(head, 'history', 'model_output'),
  read: (source) => chainFrames(draftsOf(source)),
};

async function* draftsOf(source: Source): AsyncGenerator<Draft> {
  const outcome = parseCompanion<{ instruction: string; passed: boolean }>(
    await readCompanion(source.folder, joinPath(source.path, '../result.json')),
  );
  let task = outcome?.instruction;
  let number = 0;
  let scale: { ratio?: number } | undefined = source.pixelRatio ? { ratio: source.pixelRatio } : undefined;
  for await (const item of jsonValues<HistoryItem>(source.file, '$.history.*')) {
    task ??= item.state_message?.split('<user_request>')[1]?.split('</user_request>')[0];
    const { screenshot_path: path, screenshot } = item.state ?? {};
    // The path is absolute and often gone, since runs are copied out of a temporary folder.
    const before = path
      ? await findPicture(source, [`screenshots/${nameOf(path)}`, nameOf(path), path])
      : screenshot
        ? base64Picture(screenshot, `${source.path}, entry ${number}`)
        : undefined;
    const read = actionOf(item);
    const hasPoint = typeof read.action?.x === 'number';
    if (hasPoint && before) scale ??= await scaleOf(source, before);
    yield {
      number: number++,
      before,
      task,
      passed: outcome?.passed,
      ...(hasPoint ? scaled(read, scale?.ratio) : read),
    };
  }
}

/** Points are in CSS pixels and screenshots in the screen's own. Nothing if this picture cannot be read. */
async function scaleOf(source: Source, screenshot: RunPicture): Promise<{ ratio?: number } | undefined> {
  const size = await readRunPicture(screenshot, 'before').catch(() => undefined);
  return size && { ratio: await inferPixelRatio(size, cluesOf(source)) };
}

async function* cluesOf({ file }: Source): AsyncGenerator<ViewportClue> {
  try {
    for await (const item of jsonValues<HistoryItem>(file, '$.history.*')) {
      yield { height: Number(/\dx(\d+)px viewport/.exec(item.state_message ?? '')?.[1]) };
      for (const [place, result] of (item.result ?? []).entries()) {
        // A scroll of one page is told in pixels. Where the page cannot be measured, it is 1000.
        const height = Number(
          /^🔍 Scrolled (?:up|down) (?:element \d+ )?(\d+)px$/u.exec(result?.extracted_content ?? '')?.[1],
        );
        // A click on an element is kept inside the viewport; one at the model's own coordinates is not.
        const isOnElement = callOf(item.model_output?.action?.[place])[1].coordinate_x === undefined;
        const { click_x: x, click_y: y } = result?.metadata ?? {};
        const reached = isOnElement && x !== undefined && y !== undefined ? { x, y } : undefined;
        yield { reached, height: height === 1000 ? undefined : height };
      }
    }
  } catch {
    // Damage is reported where the steps are read.
  }
}

function scaled({ action, note }: ReadAction, ratio: number | undefined): ReadAction {
  const [x, y] = [action!.x, action!.y].map((value) => ratio && Number(value) * ratio);
  return { action: { ...action, x, y }, note: joinNotes(note, !ratio && DOUBTFUL_SCALE) };
}

/** Older versions write every action's name, with null for all but one. */
function callOf(call: Loose<Record<string, Parameters>> | undefined): [name: string, given: Loose<Parameters>] {
  const [name = '', given = {}] = Object.entries(call ?? {}).find(([, fields]) => fields) ?? [];
  return [name, given];
}

function actionOf(item: Loose<HistoryItem>): ReadAction {
  // Once the page changes or an action fails, the rest are not run and have no result.
  const calls = (item.model_output?.action ?? []).slice(0, item.result?.length || undefined).map(callOf);
  const all = calls.flatMap(([name, given], place): ActionFields[] => {
    const type = TYPES.find(([, pattern]) => pattern.test(name))?.[0];
    if (!type) return [];
    const { metadata = {}, extracted_content: told } = item.result?.[place] ?? {};
    const element = item.state?.interacted_element?.[place];
    const words = element?.ax_name || element?.attributes?.['aria-label'] || element?.attributes?.placeholder;
    const isUp = given.down === false || name === 'scroll_up';
    const action = {
      type,
      x: metadata?.click_x ?? metadata?.input_x ?? given.coordinate_x,
      y: metadata?.click_y ?? metadata?.input_y ?? given.coordinate_y,
      target: (words || /^Clicked \w+ "([^"]+)"/.exec(told ?? '')?.[1])?.replace(/\s+/g, ' '),
      text: given.text,
      key: given.keys,
      url: given.url,
      direction: /^scroll(?:_up|_down)?$/.test(name) ? (isUp ? 'up' : 'down') : undefined,
    };
    return [action];
  });
  if (all.length === 0) return { skipped: calls.some(([name]) => name === 'done') ? ENDS_THE_RUN : NO_ACTION };
  const actions = all.filter(({ type }) => type !== 'look');
  const error = item.result?.find((result) => result?.error)?.error;
  return {
    action: actions[0] ?? all[0],
    note: error ? `browser-use reported: ${error.slice(0, 300)}` : bundleNote(actions.length),
  };
}

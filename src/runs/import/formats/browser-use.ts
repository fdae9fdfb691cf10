import { joinPath, nameOf } from '../../folder.js';
import { base64Picture } from '../../pictures.js';
import { bundleNote, ENDS_THE_RUN, NO_ACTION } from '../importer.js';
import type { ActionFields, Draft, Importer, Source } from '../importer.js';
import { chainFrames } from '../support/chain.js';
import { findPicture } from '../support/find-picture.js';
import { hasKeys, jsonValues, parseCompanion, readCompanion, type Loose } from '../support/json.js';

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

/** Actions by the start of their name, which has changed between versions. The others only read, or write files. */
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
  other: /^(?:switch|close|upload_file|evaluate)/,
});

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
  for await (const item of jsonValues<HistoryItem>(source.file, '$.history.*')) {
    task ??= item.state_message?.split('<user_request>')[1]?.split('</user_request>')[0];
    const { screenshot_path: path, screenshot } = item.state ?? {};
    // The path is absolute and often gone, since runs are copied out of a temporary folder.
    const before = path
      ? await findPicture(source, [`screenshots/${nameOf(path)}`, nameOf(path), path])
      : screenshot
        ? base64Picture(screenshot, `${source.path}, entry ${number}`)
        : undefined;
    yield { number: number++, before, task, passed: outcome?.passed, ...actionOf(item) };
  }
}

function actionOf(item: Loose<HistoryItem>): Partial<Draft> {
  const calls = (item.model_output?.action ?? []).map((call) => Object.entries(call ?? {}).find(([, given]) => given));
  const actions = calls.flatMap((call, place): ActionFields[] => {
    const [name = '', given = {}] = call ?? [];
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
  if (actions.length === 0) return { skipped: calls.some((call) => call?.[0] === 'done') ? ENDS_THE_RUN : NO_ACTION };
  const error = item.result?.find((result) => result?.error)?.error;
  return {
    action: actions[0],
    note: error ? `browser-use reported: ${error.slice(0, 300)}` : bundleNote(actions.length),
  };
}

import { fromBase64 } from '../../bytes.js';
import type { RunFile } from '../../folder.js';
import type { Importer } from '../importer.js';
import { parseCompanion, readText, type Loose } from '../support/json.js';
import { findMarkers } from '../support/markers.js';
import { midsceneDrafts, type Execution } from './midscene.js';

interface Script {
  /** The opening tag. */
  tag: string;
  start: number;
  end: number;
  isCut: boolean;
}

const DUMP_TYPE = 'type="midscene_web_dump"';
const LONGEST_TAG = 16_384;

export const midsceneReport: Importer = {
  name: 'Midscene HTML report',
  async recognises({ head, file }) {
    // The dumps follow megabytes of the report's own program.
    return /^\s*</.test(head) && !(await findMarkers(file, [DUMP_TYPE]).next()).done;
  },
  async *read(source) {
    const { file, path } = source;
    const images = new Map<string, Script>();
    // A growing execution is written again and again; the last copy is the whole one.
    const executions = new Map<unknown, Loose<Execution>>();
    let isDamaged = false;
    for await (const script of scriptsOf(file)) {
      isDamaged ||= script.isCut;
      const imageId = /type="midscene-image" data-id="([^"]+)"/.exec(script.tag)?.[1];
      if (imageId) images.set(imageId, script);
      if (!script.tag.includes(DUMP_TYPE)) continue;
      const text = (await readText(file, script.start, script.end)).trim();
      const dump = parseCompanion<{ executions: Execution[] }>(
        text.replaceAll('__midscene_lt__', '<').replaceAll('__midscene_gt__', '>'),
      );
      isDamaged ||= text !== '' && !dump;
      for (const execution of dump?.executions ?? []) executions.set(execution?.id ?? execution, execution ?? {});
    }
    yield* midsceneDrafts(source, executions.values(), (id) => {
      const script = images.get(id);
      const read = async (): Promise<Uint8Array> =>
        fromBase64((await readText(file, script!.start, script!.end)).split(',').at(-1)!);
      return script && { name: `${path}, image ${id}`, read };
    });
    if (isDamaged) throw new Error('it is cut short, or one of its dumps is damaged');
  },
};

async function* scriptsOf(file: RunFile): AsyncGenerator<Script> {
  const scriptAt = async (open: number, end: number, isCut: boolean): Promise<Script> => {
    const bytes = await file.read(open, Math.min(end, open + LONGEST_TAG));
    const tag = bytes.subarray(0, bytes.indexOf('>'.charCodeAt(0)) + 1);
    return { tag: new TextDecoder().decode(tag), start: open + tag.length, end, isCut };
  };
  let open: number | undefined;
  for await (const { marker, at } of findMarkers(file, ['<script', '</script>'])) {
    if (marker === '<script') open ??= at;
    else if (open !== undefined) {
      yield scriptAt(open, at, false);
      open = undefined;
    }
  }
  if (open !== undefined) yield scriptAt(open, file.size, true);
}

import { parquetMetadataAsync, parquetReadObjects } from 'hyparquet';
import { base64Picture } from '../../pictures.js';
import type { RunFile } from '../../folder.js';
import type { RunPicture } from '../../types.js';
import type { ActionFields, Draft, Importer, Source } from '../importer.js';
import { chainFrames } from '../support/chain.js';
import { pictureBeside } from '../support/find-picture.js';
import { checkPartSize, hasKeys, jsonLines, jsonValues, parseCompanion, type Loose } from '../support/json.js';

interface Operation {
  op: string;
  original_op: string;
  value: string;
}

/** One action of the multimodal edition, which stores nested values as JSON text. */
interface Row {
  annotation_id: string;
  confirmed_task: string;
  target_action_index: string | number;
  target_action_reprs: string;
  operation: Operation | string;
  pos_candidates: ({ attributes: string } | string)[];
  screenshot: string | { bytes: unknown; path: string };
}

/** One task of the original edition. */
interface Task extends Row {
  action_reprs: string[];
  actions: Row[];
}

/** Leaves out the pages' HTML, which is most of a file. */
const COLUMNS: (keyof Row)[] = [
  'annotation_id',
  'confirmed_task',
  'target_action_index',
  'target_action_reprs',
  'operation',
  'pos_candidates',
  'screenshot',
];

export const mind2Web: Importer = {
  name: 'Mind2Web',
  async recognises({ head, file }) {
    if (!head.startsWith('PAR1')) return hasKeys(head, 'action_uid') || hasKeys(head, 'confirmed_task');
    return (await parquetMetadataAsync(bufferOf(file))).schema.some(({ name }) => name === 'confirmed_task');
  },
  read: (source) => chainFrames(draftsOf(source)),
};

async function* draftsOf(source: Source): AsyncGenerator<Draft> {
  let count = 0;
  for await (const item of itemsOf(source)) {
    const rows = item.actions?.map((action, index) => ({
      ...item,
      ...action,
      target_action_index: index,
      target_action_reprs: item.action_reprs?.[index],
    }));
    for (const row of rows ?? [item]) {
      const number = Number(row.target_action_index ?? count++);
      const before = pictureOf(source, row, number);
      const skipped = before ? undefined : 'It has no screenshot; only the multimodal edition of Mind2Web has them.';
      yield { number, episode: row.annotation_id, before, task: row.confirmed_task, action: actionOf(row), skipped };
    }
  }
}

async function* itemsOf({ head, file }: Source): AsyncGenerator<Loose<Task>> {
  if (/^\s*\[/.test(head)) return yield* jsonValues<Task>(file, '$.*');
  if (!head.startsWith('PAR1')) {
    for await (const { value, damaged } of jsonLines<Task>(file)) {
      if (!value) throw new Error(damaged);
      yield value;
    }
    return;
  }
  const buffer = bufferOf(file);
  const metadata = await parquetMetadataAsync(buffer);
  let rowStart = 0;
  for (const group of metadata.row_groups) {
    const rowEnd = rowStart + Number(group.num_rows);
    const rows = await parquetReadObjects({ file: buffer, metadata, columns: COLUMNS, rowStart, rowEnd, utf8: false });
    yield* rows as Loose<Row>[];
    rowStart = rowEnd;
  }
}

function bufferOf(file: RunFile): { byteLength: number; slice(start: number, end?: number): Promise<ArrayBuffer> } {
  return {
    byteLength: file.size,
    async slice(start, end = file.size) {
      checkPartSize(end - start);
      return (await file.read(start, end)).slice().buffer;
    },
  };
}

function pictureOf(source: Source, { screenshot, annotation_id }: Loose<Row>, number: number): RunPicture | undefined {
  const name = `${source.path}, ${annotation_id}, action ${number}`;
  const content = typeof screenshot === 'string' ? screenshot : (screenshot?.bytes ?? screenshot?.path);
  if (content instanceof Uint8Array) return { name, read: async () => content };
  if (typeof content !== 'string') return undefined;
  return /\.(?:png|jpe?g|webp)$/i.test(content) ? pictureBeside(source, content) : base64Picture(content, name);
}

function actionOf(row: Loose<Row>): ActionFields {
  const nested = <Shape>(value: Loose<Shape> | string | undefined): Loose<Shape> | undefined =>
    typeof value === 'string' ? parseCompanion<Shape>(value) : value;
  const { op, original_op: original, value } = nested<Operation>(row.operation) ?? {};
  const { attributes } = nested<{ attributes: string }>(row.pos_candidates?.[0]) ?? {};
  const box = nested<{ bounding_box_rect: string }>(attributes)?.bounding_box_rect?.split(',').map(Number);
  return {
    type: original === 'HOVER' ? 'hover' : original === 'ENTER' ? 'key' : op,
    // An element that was not drawn has -1 for each side.
    box: (box?.[2] ?? 0) > 0 ? box : undefined,
    // As in `[button]  Search -> CLICK`.
    target: row.target_action_reprs?.replace(/^\[[^\]]*\]/, '').split(' -> ')[0],
    text: value || undefined,
    key: original === 'ENTER' ? 'Enter' : undefined,
  };
}

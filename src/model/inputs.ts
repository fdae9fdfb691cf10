// The one way into src/legacy. When a released schema is replaced, its builder moves there and its hash stays here.
import { CriticError } from '../core/errors.js';
import { inputBuilder } from '../core/features/meanings.js';
import type { BuildInput } from '../core/features/model-input.js';
import { describeValue } from '../core/input.js';
import { alignFrames, type Align } from '../core/pixels/pair.js';
import { findLines } from '../core/reading/lines.js';
import type { Reader } from '../core/reading/reader.js';
import type { Encode } from '../core/text/meaning.js';
import { alignByShape } from '../legacy/align.js';
import { buildFirstInput } from '../legacy/input.js';
import { latinReader } from '../legacy/reading/reader.js';
import { towerFeeds } from '../legacy/siglip/feeds.js';
import type { Encoders } from './encoders/encoders.js';
import type { Folder } from './folder.js';
import type { OpenGraph } from './graphs.js';
import { rolesOf, type Manifest } from './manifest.js';
import { readWith } from './reader.js';
import { SCHEMA_HASH } from './schema.js';

type Builder = (encode: Encode) => BuildInput;

const BUILDERS = new Map<string | undefined, Builder>([[SCHEMA_HASH, inputBuilder]]);

export const alignerFor = ({ input }: Manifest): Align => (input === 1 ? alignByShape : alignFrames);

export async function openReader({ manifest, files }: Folder, open: OpenGraph, encoders?: Encoders): Promise<Reader> {
  const { reader, glyphs } = rolesOf(manifest);
  if (manifest.input === 1) return latinReader(await open(files.get(reader.graph)!));
  const [lines, named, table] = [reader.graph, glyphs!.graph, glyphs!.table].map((name) => files.get(name)!);
  return { findLines, read: readWith({ lines, glyphs: named, table }, encoders) };
}

/** Folders of input 1 score a wait like any other action. */
export const judgesWaits = ({ input }: Manifest): boolean => input !== 1;

/** The pixels graph of the first SigLIP model reads the towers' features itself. */
export const towerFeedsFor = ({ siglip }: Manifest): typeof towerFeeds | undefined =>
  siglip?.looks === undefined ? undefined : towerFeeds;

/** What makes the numbers that a folder's weights were trained on. Input 1 had no schema. */
export function builderFor({ input, schema }: Manifest): Builder {
  const builder = input === 1 ? () => buildFirstInput : BUILDERS.get(schema);
  if (builder) return builder;
  throw new CriticError(
    'bad-model',
    `The model's manifest.json has the schema ${describeValue(schema)}, but this viscritic knows ${[...BUILDERS.keys()].join(', ')}. ` +
      'Update viscritic, or use the version that made the model, or train and export the model again with this one.',
  );
}

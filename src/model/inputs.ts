// The one way into src/legacy. When a released schema is replaced, its builder moves there and its hash stays here.
import { CriticError } from '../core/errors.js';
import { inputBuilder, type Language } from '../core/features/meanings.js';
import type { BuildInput } from '../core/features/model-input.js';
import { describeValue } from '../core/input.js';
import { alignFrames, type Align } from '../core/pixels/pair.js';
import { alignByShape } from '../legacy/align.js';
import { buildFirstInput } from '../legacy/input.js';
import type { Manifest } from './manifest.js';
import { SCHEMA_HASH } from './schema.js';

type Builder = (language: Language) => BuildInput;

const BUILDERS = new Map<string | undefined, Builder>([[SCHEMA_HASH, inputBuilder]]);

export const alignerFor = ({ input }: Manifest): Align => (input === 1 ? alignByShape : alignFrames);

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

import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { PIXEL_SCHEMA } from '../core/features/columns.js';
import { LIVE_SCHEMA } from '../core/live/schema.js';

/** Rises whenever the same step would give other numbers under the same names. */
export const INPUT_VERSION = 2;

/** Every column that the graphs read. `lab/prepare/schema.ts` writes it to `training/schema.json`. */
export const SCHEMA = { input: INPUT_VERSION, pixels: PIXEL_SCHEMA, live: LIVE_SCHEMA };

export const hashOfSchema = (schema: object): string =>
  bytesToHex(sha256(utf8ToBytes(JSON.stringify(schema)))).slice(0, 16);
export const SCHEMA_HASH = hashOfSchema(SCHEMA);

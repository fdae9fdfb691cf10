import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { SCHEMA, SCHEMA_HASH } from '../../src/model/schema.js';

const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));

test('Python and the shipped model have the present schema; if not, run scripts/assemble.sh', () => {
  expect(readJson('training/schema.json')).toEqual({ hash: SCHEMA_HASH, ...SCHEMA });
  expect(readJson('public/models/manifest.json').schema).toBe(SCHEMA_HASH);
});

test('no two columns of a table share a name', () => {
  for (const names of Object.values(SCHEMA.pixels.columns)) expect([...new Set(names)]).toEqual(names);
});

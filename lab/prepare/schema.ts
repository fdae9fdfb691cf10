// Writes the schema for Python. Run it after changing a column.
import { writeFileSync } from 'node:fs';
import { SCHEMA, SCHEMA_HASH } from '../../src/model/schema.js';

const json = JSON.stringify({ hash: SCHEMA_HASH, ...SCHEMA }, null, 2);
writeFileSync(new URL('../../training/schema.json', import.meta.url), `${json}\n`);

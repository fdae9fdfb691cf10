import { expect, test } from 'vitest';
import { createRespeller } from '../../src/model/respell.js';

const vocab = Object.entries({ '▁error': -9, '▁button': -10, '▁god': -11, '▁good': -8, '▁los': -6, '▁loss': -10 });
const respell = createRespeller(Buffer.from(JSON.stringify({ model: { vocab } })));

test('doubled letters come back where the likeliest word has them', () => {
  expect(respell('eror: 11 butons')).toBe('error: 11 buttons');
  expect(respell('god los lose xyzy')).toBe('good los lose xyzy');
});

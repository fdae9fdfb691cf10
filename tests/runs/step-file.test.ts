import { describe, expect, test } from 'vitest';
import { diskFolder } from '../../src/node/disk-folder.js';
import { MAX_LINE_BYTES } from '../../src/runs/lines.js';
import { formatStep, readSteps } from '../../src/runs/step-file.js';

const step = { id: 'é/1', before: 'shop/1.png', after: '../2.png', action: 'wait', task: '東京', label: 'no-op' };
const line = (change = {}) => JSON.stringify({ ...step, ...change });

async function read(...chunks) {
  const steps = [];
  const bytes = chunks.map((chunk) => Buffer.from(chunk));
  for await (const found of readSteps(bytes, { name: 's.jsonl', folder: diskFolder, base: '/runs/a' })) {
    steps.push(
      'error' in found ? found : { ...found, place: undefined, before: found.before.path, after: found.after.path },
    );
  }
  return steps;
}

const expected = { ...step, before: '/runs/a/shop/1.png', after: '/runs/2.png', action: { type: 'wait' } };

test.each([
  ['a BOM, CRLF and blank lines', `\uFEFF${line()}\r\n\r\n  \r\n${line()}\r\n`],
  ['no final line feed', `${line()}\n${line()}`],
  ['Windows paths', `${line({ before: 'shop\\1.png' })}\n${line({ after: '..\\2.png' })}`],
  ['other spellings of a label', `${line({ label: 'No_Op' })}\n${line({ label: ' NOOP ' })}`],
  ['null and unknown fields', `${line({ tags: null, passed: null, why: {} })}\n${line({ stepFormat: 1 })}`],
])('a file with %s gives the clean steps', async (_, text) => {
  expect(await read(text)).toEqual([expected, expected]);
});

test('a character may be split between chunks', async () => {
  expect(await read(...[...Buffer.from(line())].map((byte) => [byte]))).toEqual([expected]);
});

test.each([
  ['a cut line', line().slice(0, 40), /JSON/],
  ['Latin-1 text', Buffer.from(line(), 'latin1'), /UTF-8/],
  ['no picture', line({ after: undefined }), /"after" must be the path/],
  ['an unknown label', line({ label: 'bad' }), /"label" must be one of/],
  ['a newer format', line({ stepFormat: 2 }), /stepFormat is 2/],
  ['a format that is no number', line({ stepFormat: [{ toString: 1 }] }), /stepFormat is an array/],
  ['a line past the limit', Buffer.alloc(MAX_LINE_BYTES + 1, 'x'), /limit of 32 MB/],
])('%s is named by its line, and reading goes on', async (_, bad, cause) => {
  const [first, next, ...rest] = await read('\n', bad, `\n${line()}\n`);
  expect(first.error.message).toMatch(/^s\.jsonl:2: /);
  expect(first.error.message).toMatch(cause);
  expect([next, rest]).toEqual([expected, []]);
});

describe('a recorded verdict', () => {
  const verdict = {
    ok: false,
    success: 0.1,
    progress: -0.5,
    outcome: 'no-op',
    outcomes: { success: 0.1, 'no-op': 0.9, 'wrong-target': 0, 'page-error': 0, timeout: 0 },
    sure: true,
    reason: 'Nothing happened.',
    changes: { added: [], removed: ['Draft'] },
    regions: [{ x: 0, y: 0, width: 4, height: 4, weight: 1 }],
    attention: { rows: 1, cols: 2, weights: [0.5, 0.5], magnitude: [0, 0] },
    evidence: [{ source: 'page', detail: 'no change' }],
  };

  test('is read, and written again', async () => {
    const [found] = await read(line({ verdict }));
    expect(JSON.parse(formatStep(found)).verdict).toEqual(verdict);
  });

  test.each([
    ['a word', 'pass'],
    ['a part of one', { ok: true, success: 1 }],
    ['one that contradicts itself', { ...verdict, ok: true }],
    ['one whose grid is not filled', { ...verdict, attention: { ...verdict.attention, rows: 1e9 } }],
  ])('is ignored if it is %s', async (_, verdict) => {
    expect(await read(line({ verdict }))).toEqual([expected]);
  });
});

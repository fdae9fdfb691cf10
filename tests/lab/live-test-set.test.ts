import { createHash } from 'node:crypto';
import { Script } from 'node:vm';
import { expect, test } from 'vitest';
import { testCases } from '../../lab/live/test/cases.js';

const cases = testCases();
const successes = cases.filter((liveCase) => liveCase.expect.includes('success'));
const failures = cases.filter((liveCase) => !successes.includes(liveCase));

test('the set has 336 cases: one failure and one success for each of 14 kinds in 12 languages', () => {
  expect(new Set(cases.map(({ id }) => id)).size).toBe(336);
  expect(new Set(cases.map(({ kind }) => kind)).size).toBe(14);
  expect(new Set(cases.map(({ language }) => language)).size).toBe(12);
  for (const half of [successes, failures]) {
    expect(half).toHaveLength(168);
    expect(new Set(half.map(({ kind, language }) => `${kind}/${language}`)).size).toBe(168);
  }
});

test('only the page tells a failure from its look-alike', () => {
  failures.forEach(({ kind, language, action, task, html }, index) => {
    expect(successes[index]).toMatchObject({ kind, language, action });
    expect(successes[index].task).toBe(task);
    expect(successes[index].html).not.toBe(html);
  });
});

test('each page has one point of action, a script that parses, and the text that the verdict must hold', () => {
  for (const { id, html, says = '' } of cases) {
    expect(html.match(/id="at"/g), id).toHaveLength(1);
    expect(() => new Script(html.split(/<\/?script>/)[1]), id).not.toThrow();
    expect(html, id).toContain(says);
  }
});

test('the set is the one that the published figures were measured on', () => {
  expect(createHash('sha256').update(JSON.stringify(cases)).digest('hex')).toBe(
    'b66b6d90a4ea8d75493b096bc543dd930b744655ef620e999662b8504749b4d1',
  );
});

import { expect, test } from 'vitest';
import { accountOf } from '../../src/core/live/account.js';
import { allowedBy, factsOf } from '../../src/core/live/facts.js';
import { readAnswer } from '../../src/core/live/requests.js';
import { OUTCOMES } from '../../src/core/types.js';
import { control, field, liveStep, touch } from './live-step.js';

const load = (state) => ({ url: 'http://shop.test/orders?token=1', method: 'GET', state });
const typed = (text, fields, page = {}) => ({ action: { type: 'type', text }, page: { fields, ...page } });
const covered = (by) => touch({ isBlank: true, covered: { control: control('Pay'), by } });
const AN_EFFECT = ['success', 'wrong-target', 'page-error'];
const allBut = (outcome) => OUTCOMES.filter((other) => other !== outcome);

test.each([
  [{ action: { type: 'look' }, navigation: load(500) }, ['success'], 'the action only looked'],
  [{ navigation: load(404) }, ['page-error'], 'the request "GET /orders" was answered with HTTP 404'],
  [{ navigation: load('failed') }, ['page-error'], 'the request "GET /orders" failed'],
  [{ navigation: load('pending') }, ['timeout'], 'the request "GET /orders" has no answer yet'],
  [{ tabs: [load(200)] }, AN_EFFECT, 'a new tab opened at "/orders"'],
  [{ tabs: [load(503)] }, ['page-error'], 'a new tab opened at "/orders", which was answered with HTTP 503'],
  [{ downloads: [{ name: 'a.csv' }] }, AN_EFFECT, 'the download of "a.csv" began'],
  [{ downloads: [{ name: 'a.csv', hasFailed: true }] }, ['page-error'], 'the download of "a.csv" failed'],
  [{ page: { refusal: 'Fill this in' } }, ['page-error'], 'the browser refused the form: "Fill this in"'],
  [typed('ab12', [field('AB 12')]), allBut('no-op'), 'the field "Code" holds "AB 12"'],
  [typed('東京', [field('駅 東京', { before: '駅 ' })]), allBut('no-op'), 'the field "Code" holds "駅 東京"'],
  [typed('ab', [field('ab', { isSecret: true })]), allBut('no-op'), 'the field "Code" holds hidden text'],
  [typed('ab12', [field('')]), allBut('success'), 'the field "Code" did not keep the input'],
  [{ outset: { aimed: control('Pay', { isDisabled: true }) } }, ['no-op'], 'the button "Pay" is disabled'],
  [
    { page: { touches: [covered('')] } },
    ['no-op'],
    'the button "Pay" is covered by a blank layer, which took the click',
  ],
  [
    { page: { touches: [covered('Cookies')], submitted: true } },
    OUTCOMES,
    'the button "Pay" is covered by a layer that says "Cookies", which took the click',
  ],
  [{}, ['no-op'], 'the page did not react'],
  [{ page: { reacted: true } }, ['no-op'], 'the page did not react'],
  [{ action: { type: 'wait' } }, ['success', 'page-error', 'timeout'], 'the action only waited'],
  [{ navigation: load(200), isInTransit: true }, ['timeout'], 'the page keeps going from one address to the next'],
])('%j is a fact', (given, allowed, detail) => {
  const facts = factsOf(accountOf(liveStep(given)));
  expect([allowedBy(facts), facts[0].detail]).toEqual([allowed, detail]);
});

test.each([
  ['a good status', { navigation: load(200), hasRequested: true }],
  ["a script's failed request, which may be an aside", { requests: [load(500)], hasRequested: true }],
  ['a number that lost its decimal mark', typed('1,5', [field('15')])],
  ['a field that emptied as its form was sent', typed('hello', [field('')], { submitted: true })],
  ['a value that differs, and may be only reformatted', typed('5', [field('5.00')])],
  ['half-typed text that the browser finds invalid', { action: { type: 'type' }, page: { refusal: 'Too short' } }],
])('%s is left to the judge', (_, given) => {
  expect(factsOf(accountOf(liveStep(given)))).toEqual([]);
});

test.each([
  [{ ok: false }, true, ''],
  [{ data: null, errors: [{ message: 'Sin permiso' }] }, true, 'Sin permiso'],
  [{ error: { code: -32000, message: 'Locked' } }, true, 'Locked'],
  [{ status: 'fail', msg: '库存不足' }, true, '库存不足'],
  [{ data: { addComment: { userErrors: [{ message: 'Too long' }] } } }, true, 'Too long'],
  [{ data: { addComment: { userErrors: [] } } }, false, ''],
  [{ Status: 'NOK', Message: 'Unplausibel' }, true, 'Unplausibel'],
  [{ ok: true, errors: [], error: null, message: 'Stored' }, false, 'Stored'],
  [{ jobs: [{ status: 'failed', error: 'Disk full' }] }, false, ''],
])('the body %j', (body, refuses, message) => {
  expect(readAnswer(JSON.stringify(body))).toMatchObject({ refuses, message });
});

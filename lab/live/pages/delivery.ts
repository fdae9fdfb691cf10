import { loader, phrase } from './content.js';
import { js, type Draft } from './draft.js';

/** Escapes no more than a query needs, since an address may not be long. */
export const query = (text: string): string =>
  encodeURIComponent(text)
    .replace(/%(3A|2C|3B|2F|3D|7B|7D)/g, decodeURIComponent)
    .replaceAll('%20', '+');

export const ownPath = (page: Draft): string =>
  page.random.expand(
    `{api/|api/v1/|api/v2/|rest/|}{orders|items|cart|profile|bookings|posts|settings|documents|graphql|rpc}{||/${page.random.int(2, 9000)}|/update|/save}`,
  );

export const jsonUrl = (page: Draft, body: unknown): string =>
  `/json?ms=${page.delay()}&body=${query(JSON.stringify(body))}`;

export function fineBody(page: Draft): unknown {
  const id = page.random.int(1, 9999);
  const message = page.message('confirmation');
  const jobs = [
    { id, status: 'failed', error: page.message('refusal') },
    { id: id + 1, status: 'done', error: null },
  ];
  return page.random.pick([
    { ok: true },
    { id, name: page.thing() },
    { success: true, message },
    { data: { id }, errors: [] },
    { error: null, result: { id } },
    { error: false, message },
    { code: 0, msg: page.random.pick(['ok', 'success', message]) },
    { code: 200, data: { id } },
    { status: page.random.pick(['ok', 'queued', 'cancelled', 'accepted']), id },
    { ok: true, failed: 0, errorCount: 0 },
    { success: true, warnings: [page.message('caution')] },
    { data: { update: { id, userErrors: [] } } },
    { jobs },
    jobs,
  ]);
}

export function errorBody(page: Draft): unknown {
  const message = page.message('refusal');
  const code = page.random.expand('{quota_exceeded|CONFLICT|invalid_state|not_allowed|E1042|token_expired}');
  return page.random.pick([
    { ok: false },
    { ok: false, error: code },
    { success: false, message },
    { error: message },
    { error: { code, message } },
    { error: true, message },
    { errors: [{ message }], data: null },
    { errors: { [page.random.pick(['email', 'name', 'base'])]: [message] } },
    { status: page.random.pick(['error', 'fail', 'failed']), message },
    { status: 'error' },
    { code: page.random.pick([4001, 500, 40301, -1]), msg: message },
    { result: 'error', reason: message },
    { data: { update: { userErrors: [{ message }] } } },
  ]);
}

export function workingUrl(page: Draft, path = ownPath(page)): string {
  return page.random.pick([
    `/${path}`,
    `/delay?ms=${page.delay()}&to=${path}`,
    jsonUrl(page, page.random.pick([{ id: page.random.int(1, 999) }, {}, { data: [] }])),
    `/status/${page.random.pick([200, 201, 202])}?body={}&to=${path}`,
  ]);
}

export function failingUrl(page: Draft, path = ownPath(page)): string {
  const status = page.random.pick([400, 401, 402, 403, 404, 409, 413, 422, 429, 500, 502, 503, 504]);
  const body = page.random.chance(0.5) ? query(JSON.stringify(errorBody(page))) : '';
  const urls = {
    crash: `/fail/${path}`,
    status: `/status/${status}?body=${body}&to=${path}`,
    drop: `/drop?to=${path}`,
  };
  return urls[page.random.choose({ crash: 3, status: 5, drop: 1.5 })];
}

export const writeMethod = (page: Draft): string => page.random.choose({ POST: 7, PUT: 1, PATCH: 1, DELETE: 1 });

/** An expression whose promise ends with the request, however that went. */
export function request(
  page: Draft,
  method: string,
  url: string,
  body: unknown = { id: page.random.int(1, 999) },
): string {
  const sender = page.random.choose({ byFetch: 7, byXhr: 3 });
  return `${sender}('${method}', ${js(url)}${method === 'GET' ? '' : `, ${js(JSON.stringify(body))}`})`;
}

/** Code that shows work in progress, and code that takes the sign away again. */
export function busySign(page: Draft, none = 5): [start: string, end: string] {
  const words = js(phrase(page, page.message('wait')));
  const signs: Record<string, [string, string]> = {
    none: ['', ''],
    spinner: [`const sign = put('#at', '<span class="spin"></span>', 'afterend');`, 'sign.remove();'],
    line: [`const sign = put('#stage', '<p class="dim">' + ${words} + '</p>');`, 'sign.remove();'],
    disabled: ['at.disabled = true;', 'at.disabled = false;'],
    label: [
      `const was = at.value || at.innerHTML; at.disabled = true; relabel(${words});`,
      'at.disabled = false; relabel(was);',
    ],
    veil: [
      `const sign = put('#layer', ${js(`<div class="veil"><div class="box">${loader(page, false)}</div></div>`)});`,
      'sign.remove();',
    ],
  };
  return signs[page.random.choose({ none, spinner: 1.5, line: 1.5, disabled: 1, label: 1.5, veil: 0.6 })];
}

/** Code that takes as long as `promise`, perhaps with a passing sign of work. */
export function awaiting(page: Draft, promise: string): string {
  const [start, end] = busySign(page);
  return `{${start} await ${promise}; ${end}}`;
}

/** Code to run before a result is shown: nothing, a timer, or a request that works. */
export function delivery(page: Draft, purpose: 'read' | 'write' = 'write'): string {
  const way = page.random.choose({ atOnce: 4, timer: 2.5, request: 4 });
  if (way === 'atOnce') return '';
  if (way === 'timer') return awaiting(page, `sleep(${page.delay()})`);
  const writes = page.random.chance(purpose === 'write' ? 0.8 : 0.12);
  return awaiting(page, request(page, writes ? writeMethod(page) : 'GET', workingUrl(page)));
}

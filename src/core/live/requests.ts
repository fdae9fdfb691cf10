import { isRecord } from '../input.js';
import type { Answer, PageRequest } from './signals.js';

const TELEMETRY =
  /(^|[/._-])(analytics|collect|track|tracking|beacon|telemetry|metrics|rum|pixel|heartbeat|keepalive|ping|sentry|matomo|piwik|gtag|log|logs|(long-?)?poll|socket\.io|sockjs)([/._-]|$)/i;
/** A refusal is short. What is longer is data, and not worth parsing. */
const LONGEST_BODY = 65_536;

/** Near enough to the registrable domain: a mistake only lets a third party's request count as the site's. */
const siteOf = ({ hostname }: URL): string => hostname.split('.').slice(-2).join('.');

export function isToOwnSite({ url }: PageRequest, pageUrl: string): boolean {
  if (!URL.canParse(url)) return false;
  const [asked, page] = [new URL(url), new URL(pageUrl)];
  return asked.protocol.startsWith('http') && (page.hostname === '' || siteOf(asked) === siteOf(page));
}

/** Its address is of the kind used for telemetry or a standing channel, so no step waits for it. */
export function isSideChannel({ url }: PageRequest): boolean {
  const { hostname, pathname } = new URL(url);
  return TELEMETRY.test(hostname + pathname);
}

export const writes = ({ method }: PageRequest): boolean => method !== 'GET' && method !== 'HEAD';

export function hasFailed({ state }: Partial<Pick<PageRequest, 'state'>>): boolean {
  return state === 'failed' || (typeof state === 'number' && state >= 400);
}

/** Leaves out each attempt that was made again. */
export function lastAttempts(requests: readonly PageRequest[]): PageRequest[] {
  return [...new Map(requests.map((request) => [`${request.method} ${request.url}`, request])).values()];
}

/** Queries and fragments are left out, since they carry tokens and form values. */
export function pathOf(url: string): string {
  const { protocol, pathname } = new URL(url);
  return protocol.startsWith('http') ? pathname : protocol;
}

export function isWorthReading(header: (name: string) => string | null | undefined): boolean {
  return /\bjson\b/.test(header('content-type') ?? '') && Number(header('content-length') ?? 0) <= LONGEST_BODY;
}

function messageIn(value: unknown, depth = 0): string {
  if (typeof value === 'string') return value;
  if (depth > 3 || typeof value !== 'object' || !value) return '';
  const fields = value as Record<string, unknown>;
  const named = [fields.message, fields.msg, fields.errmsg, fields.detail, fields.reason, fields.errors, fields.error];
  const parts = depth === 0 ? named : [...named, ...Object.values(fields).slice(0, 3)];
  return parts.map((part) => messageIn(part, depth + 1)).find(Boolean) ?? '';
}

const isFailureStatus = (value: unknown): boolean => typeof value === 'string' && /^(error|fail|nok$|ko$)/i.test(value);
const isFilled = (value: unknown): boolean =>
  typeof value === 'object' && value ? Object.keys(value).length > 0 : !!value;

/** Reads the fields with which APIs report a request's fate: GraphQL's, JSON-RPC's, JSend's and their kin. */
export function readAnswer(body: string): Answer | undefined {
  let fields: unknown;
  try {
    fields = body.length <= LONGEST_BODY ? JSON.parse(body) : undefined;
  } catch {
    return undefined;
  }
  if (!isRecord(fields)) return undefined;
  const named = Object.fromEntries(Object.entries(fields).map(([name, value]) => [name.toLowerCase(), value]));
  const { ok, success, status, result, error, code, errcode, data } = named;
  // A GraphQL mutation reports the user's mistakes inside its payload.
  const payloads = isRecord(data) ? Object.values(data).filter(isRecord) : [];
  const errors = [named.errors, ...payloads.flatMap((payload) => [payload.userErrors, payload.errors])].find(isFilled);
  const isDenied = [ok, success, status].includes(false) || [status, result].some(isFailureStatus);
  return {
    refuses: isDenied || isFilled(error) || isFilled(errors),
    hasOddCode: [code, errcode, status].some((n) => typeof n === 'number' && n !== 0 && !(n >= 200 && n < 300)),
    message: messageIn({ ...named, errors }).slice(0, 300),
  };
}

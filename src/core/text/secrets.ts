// Keeps passwords out of all that a watcher returns, throws or writes.
import { CriticError } from '../errors.js';
import type { Action, Verdict } from '../types.js';

export const HIDDEN = '•••';
/** Hiding anything shorter would garble ordinary words, and so give the secret away. */
const SHORTEST_SECRET = 3;
/** A longer one is hidden piece by piece, since a page's lines are cut before they are searched. */
const LONGEST_PIECE = 48;
/** An encoded form that is shorter would be found in other text by chance. */
const SHORTEST_CODE = 4;
/** Pages collapse white space, so a run of it stands for any other. */
const SPACE = String.raw`(?:\s|\+|%(?:25)?(?:2B|20|09|0A|0D|A0|C2%(?:25)?A0)|&nbsp;|\\[nrt]){1,48}`;
const ENTITIES: Record<string, string> = { '&': 'amp', '<': 'lt', '>': 'gt', '"': 'quot', "'": 'apos' };

const bytesOf = (text: string): number[] => [...new TextEncoder().encode(text)];
const hexOf = (number: number, digits: number): string => number.toString(16).padStart(digits, '0');
const literal = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

/**
 * One character as it stands, or escaped for an address (also twice), for HTML or for JSON. No two forms may match the
 * same text, or a near miss would take exponential time.
 */
function patternOf(character: string): string {
  const code = character.codePointAt(0)!;
  const units = character.split('').map((unit) => hexOf(unit.charCodeAt(0), 4));
  const escapes = [
    bytesOf(character).map((byte) => `%(?:25)?${hexOf(byte, 2)}`),
    units.map((unit) => String.raw`(?:\\{1,2}|%)u${unit}`),
    [`&#0*${code};|&#x0*${hexOf(code, 1)};`],
    code > 127 && code < 256 ? [`%${hexOf(code, 2)}`] : [],
    character in ENTITIES ? [`&${ENTITIES[character]};`] : [],
    '"\'\\/'.includes(character) ? [String.raw`\\${literal(character)}`] : [],
    new RegExp(literal(character), 'i').test(character.toUpperCase()) ? [] : [literal(character.toUpperCase())],
    [literal(character)],
  ];
  return `(?:${escapes.flatMap((parts) => parts.join('') || []).join('|')})`;
}

/** Base64 of the text at each of the three places where it may begin, as it does after a user's name. */
function base64Of(text: string): string[] {
  const bytes = bytesOf(text);
  return [0, 1, 2].map((lead) => {
    const whole = btoa(String.fromCharCode(...Array<number>(lead).fill(0), ...bytes));
    // The digits at the ends hold bits of the neighbours too.
    const own = whole.slice(Math.ceil((lead * 4) / 3), Math.floor(((lead + bytes.length) * 4) / 3));
    return own.length < SHORTEST_CODE
      ? ''
      : own.replace(/[+/]/g, (sign) => `(?:[-_+/ ]|%2${sign === '+' ? 'B' : 'F'})`);
  });
}

function patternsOf(secret: string): string[] {
  const spellings = [secret.trim(), secret.trim().normalize('NFC'), secret.trim().normalize('NFD')];
  return [...new Set(spellings)].flatMap((text) => [
    (text.match(/\s+|\S/gu) ?? []).map((part) => (/\s/.test(part) ? SPACE : patternOf(part))).join(''),
    ...base64Of(text),
    bytesOf(text)
      .map((byte) => hexOf(byte, 2))
      .join('[ :]?'),
  ]);
}

function piecesOf(secret: string): string[] {
  const letters = [...secret.slice(0, 40 * LONGEST_PIECE)];
  const size = Math.ceil(letters.length / Math.ceil(letters.length / LONGEST_PIECE));
  const pieces = [];
  for (let at = 0; at < letters.length; at += size) pieces.push(letters.slice(at, at + size).join(''));
  return pieces.filter((piece) => piece.trim().length >= SHORTEST_SECRET);
}

/** A watcher's secrets seldom change, and each verdict has dozens of texts. */
let last: { key: string; patterns: RegExp[] } = { key: '', patterns: [] };

function patternsFor(secrets: Iterable<string>): RegExp[] {
  const list = [...secrets];
  const key = list.join('\0');
  if (key !== last.key) {
    const sources = list.flatMap(piecesOf).map((piece) => patternsOf(piece).filter(Boolean).join('|'));
    last = { key, patterns: sources.map((source) => new RegExp(source, 'gi')) };
  }
  return last.patterns;
}

/** Replaces each secret, in any letter case and any common encoding, by `mark`. */
export function hide(text: string, secrets: Iterable<string>, mark = HIDDEN): string {
  // All are found before any is replaced, since one may be the start of another.
  const found = patternsFor(secrets).flatMap((pattern) => [...text.matchAll(pattern)]);
  let [result, end] = ['', -1];
  for (const { index, 0: match } of found.sort((a, b) => a.index - b.index)) {
    if (index > end) result += text.slice(Math.max(end, 0), index) + mark;
    end = Math.max(end, index + match.length);
  }
  return result + text.slice(Math.max(end, 0));
}

/**
 * A page that echoes a secret at every key shows each of its starts. Those are hidden only in `texts`, the lines that
 * passed during the typing, since elsewhere they would be found in ordinary words.
 */
export function hideStarts(texts: string[], secret: string): string[] {
  const letters = [...secret].slice(0, LONGEST_PIECE);
  const starts = letters.map((_, i) => letters.slice(0, i + 1).join(''));
  const hidden = texts.map((text) => hide(text, starts));
  // A start that is too short to look for is known by the words round it.
  const isEchoOf = (text: string, echo: string): boolean =>
    starts.slice(0, SHORTEST_SECRET).some((start) => echo.replace(HIDDEN, () => start.trim()) === text);
  return hidden.map((text) => hidden.find((echo) => echo.includes(HIDDEN) && isEchoOf(text, echo)) ?? text);
}

export function verdictWithout(verdict: Verdict, secrets: Iterable<string>, mark = HIDDEN): Verdict {
  const hidden = (text: string): string => hide(text, secrets, mark);
  // A critic of the caller's own may give no `changes`.
  const { added = [], removed = [], url, hit } = verdict.changes ?? {};
  return {
    ...verdict,
    reason: hidden(verdict.reason),
    changes: {
      added: added.map(hidden),
      removed: removed.map(hidden),
      ...(url !== undefined && { url: hidden(url) }),
      ...(hit !== undefined && { hit: hidden(hit) }),
    },
    evidence: verdict.evidence.map(({ source, detail }) => ({ source, detail: hidden(detail) })),
  };
}

export function actionWithout(action: Action, secrets: ReadonlySet<string>, mark = HIDDEN): Action {
  const hidden = { ...action };
  for (const name of ['target', 'text', 'url'] as const) {
    if (action[name] !== undefined) hidden[name] = hide(action[name], secrets, mark);
  }
  return action.text && secrets.has(action.text) ? { ...hidden, text: mark } : hidden;
}

/** An error of the caller's own action passes as it is. A cause may hold the same words, so it is left out. */
export function errorWithout(error: unknown, secrets: Iterable<string>): unknown {
  if (!(error instanceof CriticError)) return error;
  const message = hide(error.message, secrets);
  return message === error.message ? error : new CriticError(error.code, message);
}

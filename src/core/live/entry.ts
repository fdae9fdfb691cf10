import { similarity } from '../text/match.js';
import { numbersIn, toWords } from '../text/words.js';
import type { Field, LiveStep } from './signals.js';

/** Editing distance is quadratic, and a text's ends are where it gets cut or garbled. */
const LONGEST_COMPARED = 200;

/** What became of the text that an action typed or chose. */
export interface Entry {
  text: string;
  field: Field;
  /** The field holds the text, whatever the case, the spaces, and punctuation that changes nothing. */
  isHeld: boolean;
  /** It is spread over several fields, as a code is. */
  isSpread: boolean;
  /** It stands in new text of the page, as a sent message or a tag does. */
  isShown: boolean;
}

/** Fields add spaces, brackets and capitals of their own. */
const bare = (text: string): string => toWords(text).joined || text.trim();

export const contentOf = ({ role, now }: Field): string => (role === 'select' ? now.split('\n')[0] : now);

/** A number with its sign, its groups and up to two decimals, and at most a currency or a unit beside it. */
const AMOUNT =
  /^([-−]?)(?:\p{L}{0,3}\p{Sc}\s?([-−]?)|\p{L}{3}\s)?(\d+|\d{1,3}(?:[.,\s']\d{2,3})*[.,\s']\d{3})(?:[.,](\d{1,2}))?\D{0,5}$/u;
/** Inside a word these are part of an address or a name, not its dress. */
const JOINING_MARKS = /(?<=[\p{L}\d])[.@+_](?=[\p{L}\d])/gu;

function amountIn(text: string): number | undefined {
  const [, sign, laterSign, whole, decimals = '0'] = AMOUNT.exec(text.replace(/\p{Cf}/gu, '').trim()) ?? [];
  return whole ? (sign || laterSign ? -1 : 1) * Number(`${whole.replace(/\D/g, '')}.${decimals}`) : undefined;
}

/** A decimal mark or a sign has made another amount of the text, or an address has lost a mark. */
function hasOtherMarks({ now, before }: Field, text: string): boolean {
  if (now === before + text) return false;
  const [wanted, held] = [text, now].map(amountIn);
  const isMarked = (amount: number): boolean => amount < 0 || !Number.isInteger(amount);
  if (wanted !== undefined && held !== undefined) return wanted !== held && [wanted, held].some(isMarked);
  const marksIn = (value: string): number => value.match(JOINING_MARKS)?.length ?? 0;
  return /\p{L}/u.test(text) && marksIn(now) < marksIn(text);
}

function holds(field: Field, text: string): boolean {
  const [held, wanted] = [bare(field.now), bare(text)];
  if (field.role === 'select') return field.now.split('\n').some((line) => bare(line) === wanted);
  if (hasOtherMarks(field, text)) return false;
  if (held === wanted) return true;
  // Typing adds to what was there, wherever the caret stands.
  const isAdded = held.length === bare(field.before).length + wanted.length;
  return wanted !== '' && isAdded && held.includes(wanted);
}

export function entryOf({ action: { type, text }, page, outset, hasNavigated }: LiveStep): Entry | undefined {
  if ((type !== 'type' && type !== 'select') || text === undefined || hasNavigated) return undefined;
  const fields = page.fields.filter(({ role }) => role === 'select' || role === 'field');
  const aimed = fields.filter(({ id }) => id === outset.aimed?.id);
  const reached = fields.filter(({ gotInput }) => gotInput);
  const edited = fields.filter(({ now, before }) => now !== before);
  const holder = [...aimed, ...reached, ...edited].find((field) => holds(field, text));
  const field = holder ?? reached.find((one) => edited.includes(one)) ?? reached[0] ?? aimed[0];
  if (!field) return undefined;
  const start = bare(text.split(/[,;\n]/)[0]).slice(0, LONGEST_COMPARED);
  return {
    text,
    field,
    isHeld: holder !== undefined,
    isSpread: edited.length > 1 && bare(edited.map(({ now }) => now).join('')).includes(bare(text)),
    isShown: page.lines.some((line) => line.change === 'added' && start !== '' && bare(line.text).includes(start)),
  };
}

/** How a field's content differs from the text, each from 0 to 1. */
export interface Likeness {
  alike: number;
  /** The content is the text's start, its end, or holds it whole among other things. */
  isStart: boolean;
  isEnd: boolean;
  isWithin: boolean;
  /** The same numbers in any order and with any zeros before or after, as a date or a price is reformatted. */
  sameNumbers: boolean;
  keptShare: number;
  hasOtherMarks: boolean;
}

export function likenessOf({ text, field }: Entry): Likeness {
  const [wanted, held] = [bare(text), bare(contentOf(field))];
  const numbers = (value: string): string =>
    numbersIn(toWords(value.replace(/(?<=\d)[,.\s](?=\d{3}\b)/g, '')))
      .map(Number)
      .filter(Boolean)
      .sort()
      .join();
  const isPart = held !== '' && held.length < wanted.length;
  const tail = (value: string): ReturnType<typeof toWords> => toWords(value.slice(-LONGEST_COMPARED));
  // A date field is typed in the order of its locale, and reports year, month and day.
  const [year, month, day] = field.isParsed ? field.now.split('-') : [];
  const isSameDate = day !== undefined && [month + day + year, day + month + year].includes(wanted);
  return {
    alike: similarity(tail(wanted), tail(held)),
    isStart: isPart && wanted.startsWith(held),
    isEnd: isPart && wanted.endsWith(held),
    isWithin: wanted !== '' && held.includes(wanted.replace(/^0+(?=\d{6})/, '')),
    sameNumbers: isSameDate || (numbers(text) !== '' && numbers(text) === numbers(field.now)),
    keptShare: Math.min(held.length / Math.max(wanted.length, 1), 2) / 2,
    hasOtherMarks: field.role !== 'select' && hasOtherMarks(field, text),
  };
}

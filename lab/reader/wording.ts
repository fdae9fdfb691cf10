import { readFileSync } from 'node:fs';
import { cachePath } from '../support/paths.js';
import type { Random } from '../support/random.js';

interface Language {
  phrases: string[];
  words: Record<string, number>;
  characters: Record<string, number>;
}

export type Script = 'latin' | 'cyrillic' | 'foreign' | 'zh-hans' | 'zh-hant' | 'ja' | 'ko';
type Draw = (random: Random) => string;

/** Draws by a power of each share, so that rare ones come up too. */
function drawFrom(shares: Record<string, number>, power: number): Draw | undefined {
  const items = Object.keys(shares);
  let total = 0;
  const ends = items.map((item) => (total += shares[item] ** power));
  if (items.length === 0) return undefined;
  return (random) => {
    const target = random.between(0, total);
    let low = 0;
    for (let high = items.length - 1; low < high;) {
      const middle = (low + high) >> 1;
      if (ends[middle] < target) low = middle + 1;
      else high = middle;
    }
    return items[low];
  };
}

const corpus = JSON.parse(readFileSync(cachePath('reader/corpus.json'), 'utf8')) as Record<string, Language>;
const SOURCES = Object.fromEntries(
  Object.entries(corpus).map(([name, { phrases, words, characters }]) => [
    name,
    { phrases, word: drawFrom(words, 0.55), character: drawFrom(characters, 0.25) },
  ]),
);
const LANGUAGES: Partial<Record<Script, Record<string, number>>> = {
  latin: {
    en: 22,
    de: 3,
    fr: 3,
    es: 3,
    pt: 2,
    it: 1,
    nl: 1,
    pl: 2,
    cs: 1,
    tr: 1,
    sv: 1,
    da: 1,
    vi: 1,
    ro: 0.5,
    hu: 0.5,
  },
  cyrillic: { ru: 12, uk: 3, bg: 1, sr: 1 },
  foreign: { ar: 3, he: 3, fa: 1, hi: 2, bn: 1, ta: 1, th: 3, el: 3, ka: 1, hy: 1 },
};
const DIGIT = '{0|1|2|3|4|5|6|7|8|9}';
const NUMBERS =
  String.raw`N N N NN NN NN NNN NNNN NNNNN N:NN NN:NN:NN {$|€|£|¥}NN.NN NN,NN€ NN% N,NNN 20NN-NN-NN 20NN 1N 1NN
  NN/NN/20NN NN.NN.20NN (N) [N] {+|-}N #NN N.N.N N.NN{KB|MB|px|kg|s} vN.N NN{am|pm} 10 11 100 0 1`.split(/\s+/);
const MARKS = [...'..,,::;!?…*', '...', "'s", ' -', ' –', ' &', ' /', ' |', ' ·', ' »', ' →', ' >', ' =', ' +', ' •'];

const number = (random: Random): string => random.expand(random.pick(NUMBERS).replaceAll('N', DIGIT));
const englishWord = (random: Random): string => SOURCES.en.word!(random);
const capitalise = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
const several = (count: number, make: () => string): string[] => Array.from({ length: count }, make);

function word(random: Random, draw: Draw): string {
  switch (random.choose({ plain: 12, marked: 2, enclosed: 0.6, number: 3, address: 0.8, code: 0.4, english: 0.6 })) {
    case 'plain':
      return draw(random);
    case 'marked':
      return draw(random) + random.pick(MARKS);
    case 'enclosed':
      return random.pick(['(_)', '(_)', '[_]', '"_"', '“_”', '«_»', "'_'", '<_>']).replace('_', draw(random));
    case 'number':
      return number(random);
    case 'address':
      return several(random.int(2, 3), () => englishWord(random)).reduce((a, b) => a + random.pick([...'@/-_..:']) + b);
    case 'code':
      return random.int(10, 2 ** random.int(5, 31)).toString(random.pick([16, 36]));
    case 'english':
      return englishWord(random);
  }
}

function spacedLine(random: Random, language: string): string {
  const { phrases, word: draw } = SOURCES[language];
  const count = random.pick([1, 1, 1, 2, 2, 3, 3, 4, 5]);
  const all = random.pick(phrases).split(' ');
  const first = random.chance(0.5) ? 0 : random.int(0, Math.max(all.length - count, 0));
  const words = draw && random.chance(0.6) ? several(count, () => word(random, draw)) : all.slice(first, first + count);
  const style = random.choose({ kept: 4, sentence: 4, title: 2.5, upper: 1.2 });
  const text = (style === 'title' ? words.map(capitalise) : words).join(' ').slice(0, 36).trim();
  return style === 'upper' ? text.toUpperCase() : style === 'sentence' ? capitalise(text) : text;
}

function cjkLine(random: Random, language: string, length: number, scrambled: number): string {
  const { phrases, word: draw, character } = SOURCES[language];
  let text = '';
  while (text.length < length) {
    const phrase = random.pick(phrases);
    const start = random.chance(0.5) ? 0 : random.int(0, Math.max(phrase.length - 6, 0));
    const kind = random.choose({ phrase: 3, word: 4, scrambled, number: 0.7, english: 0.4, mark: 0.7 });
    if (kind === 'phrase') text += phrase.slice(start, start + Math.min(length, 10));
    if (kind === 'word') text += draw!(random);
    if (kind === 'scrambled') text += several(random.int(1, 5), () => character!(random)).join('');
    if (kind === 'number') text += number(random).slice(0, 4);
    if (kind === 'english') text += random.pick([capitalise(englishWord(random)), englishWord(random).toUpperCase()]);
    if (kind === 'mark') text += random.pick([...'、。，：（）「」！？・:()/“”']);
    if (random.chance(language === 'ko' ? 0.5 : 0.04)) text += ' ';
  }
  return text.replace(/ +/g, ' ').trim();
}

/** A line as the pieces whose places are known: characters, or a whole run of a script that is not read. */
export function makePieces(random: Random, script: Script, forGlyphs: boolean): string[] {
  const languages = LANGUAGES[script];
  if (!languages) return [...cjkLine(random, script, forGlyphs ? 24 : random.int(1, 8), forGlyphs ? 9 : 2)];
  const text = spacedLine(random, random.choose(languages));
  if (script !== 'foreign') return [...text];
  const run = text.replace(/[^\p{L}\p{M} ]|\p{sc=Latin}/gu, '').trim();
  const beside = random.chance(0.15) ? capitalise(englishWord(random)) : '';
  if (run.length < 2 || !beside) return run.length < 2 ? [] : [run];
  return random.chance(0.5) ? [...beside, ' ', run] : [run, ' ', ...beside];
}

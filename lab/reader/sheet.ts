import { readFileSync } from 'node:fs';
import type { Random } from '../support/random.js';

export const SHEET = { columns: 4, rows: 30, cellWidth: 400, cellHeight: 44 };

const WORDS = readFileSync('/usr/share/dict/words', 'utf8')
  .split('\n')
  .filter((word) => /^[a-z]{1,11}$/i.test(word));
const COMMON = `the of to a in is not for and or on with your you no all new add edit save delete search cancel close
  open settings home next back error failed invalid required loading please wait try again name email password sign
  log out view more select filter OK menu cart order page file help options submit apply found été über señal`.split(
  /\s+/,
);
const FONTS = `Inter,Inter,Inter,Roboto,Roboto,Open Sans,Open Sans,Lato,Liberation Sans,Liberation Sans,Nimbus Sans,
  Noto Sans,Carlito,Cantarell,DejaVu Sans,Liberation Serif,Noto Serif,DejaVu Serif,P052,C059,URW Gothic,
  Roboto Condensed,Liberation Mono,DejaVu Sans Mono`.split(/,\s*/);
/** Chinese, kana, Hangul, Arabic, Thai, Devanagari and Cyrillic. */
const SCRIPTS = [
  [0x4e00, 0x7fff],
  [0x4e00, 0x7fff],
  [0x30a1, 0x30f6],
  [0xac00, 0xc800],
  [0x627, 0x63a],
  [0xe01, 0xe2e],
  [0x915, 0x939],
  [0x430, 0x44f],
];
const DIGIT = '{0|1|2|3|4|5|6|7|8|9}';
const NUMBERS = [
  '#',
  '#',
  '##',
  '###',
  '####',
  '#:##',
  '##:##:##',
  '$##.##',
  '##%',
  '#,###',
  '20##-##-##',
  '##/##',
  '(#)',
  '+#',
];

function word(random: Random): string {
  switch (random.choose({ common: 5, rare: 9, number: 3, address: 0.5, noise: 1 })) {
    case 'common':
      return random.pick(COMMON);
    case 'rare':
      return random.pick(WORDS) + random.pick(['', '', '', '', '', '', '', '', '', '.', ',', ':', '!', '...', "'s"]);
    case 'number':
      return random.expand(random.pick(NUMBERS).replaceAll('#', DIGIT));
    case 'address':
      return random.pick(WORDS) + random.pick(['@', '/', '-', '_', '.']) + random.pick(WORDS);
    case 'noise':
      return random.int(40, 60_000_000).toString(36);
  }
}

function phrase(random: Random, room: number): string {
  if (random.chance(0.05)) {
    const [first, last] = random.pick(SCRIPTS);
    return String.fromCodePoint(...Array.from({ length: random.int(2, 10) }, () => random.int(first, last)));
  }
  const words = Array.from({ length: random.int(1, 5) }, () => word(random));
  while (words.length > 1 && words.join(' ').length > room) words.pop();
  const text = words.join(' ').slice(0, room);
  const style = random.choose({ lower: 3, sentence: 4, title: 3, upper: 1.2 });
  if (style === 'upper') return text.toUpperCase();
  return style === 'lower' ? text : text.replace(style === 'title' ? /\b\w/g : /^\w/, (c) => c.toUpperCase());
}

function cell(random: Random): { text: string; html: string } {
  const size = random.pick([11, 12, 12, 13, 13, 14, 14, 14, 15, 16, 16, 18, 20, 24, 28]);
  const dark = random.chance(0.3);
  const colour = (low: number, high: number): string =>
    `hsl(${random.int(0, 359)} ${random.pick([0, 0, 15, 75])}% ${random.int(low, high)}%)`;
  const icon = (): string => `<span style="font-family:FontAwesome">&#${random.int(0xf000, 0xf1ff)};</span>`;
  const text = random.chance(0.05) ? '' : phrase(random, Math.floor(480 / size));
  const content = [!text || random.chance(0.08) ? icon() : '', text, random.chance(0.04) ? icon() : ''].join(' ');
  const style = [
    `font:${random.chance(0.05) ? 'italic' : ''} ${random.pick([300, 400, 400, 400, 400, 500, 600, 700])} ${size}px/1.2 '${random.pick(FONTS)}'`,
    `color:${dark ? colour(70, 100) : colour(0, 55)}`,
    `letter-spacing:${random.pick([0, 0, 0, 0, -0.2, 0.4, 1])}px`,
    random.chance(0.08) ? 'text-decoration:underline' : '',
    random.chance(0.15)
      ? `border:1px solid;border-radius:${random.int(0, 12)}px;padding:3px ${random.int(4, 12)}px`
      : '',
    // A layer of its own turns off coloured antialiasing, as on a Mac or a phone.
    random.chance(0.6) ? 'opacity:.99' : '',
  ].join(';');
  const paper = dark ? colour(5, 40) : colour(90, 100);
  return { text, html: `<div style="background:${paper}"><span style="${style}">${content}</span></div>` };
}

/** A grid of random lines of text, and what each cell says. */
export function makeSheet(random: Random): { texts: string[]; html: string } {
  const cells = Array.from({ length: SHEET.columns * SHEET.rows }, () => cell(random));
  return {
    texts: cells.map(({ text }) => text),
    html: `<style>body{margin:0;display:flex;flex-wrap:wrap;overflow:hidden}
      div{box-sizing:border-box;width:${SHEET.cellWidth}px;height:${SHEET.cellHeight}px;padding-left:12px;
      display:flex;align-items:center;white-space:nowrap}</style>${cells.map(({ html }) => html).join('')}`,
  };
}

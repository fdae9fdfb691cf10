import type { Random } from '../support/random.js';
import type { Line } from './draw.js';
import { makePieces, type Script } from './wording.js';

export type Purpose = 'lines' | 'glyphs';

const WITH_CYRILLIC = {
  'Liberation Sans': 9,
  Inter: 6,
  Roboto: 6,
  'Open Sans': 5,
  'Noto Sans': 4,
  'DejaVu Sans': 4,
  Lato: 3,
  Carlito: 2,
  'Nimbus Sans': 3,
  Cantarell: 1,
  'PT Sans': 2,
  'Clear Sans': 1.5,
  Manrope: 1.5,
  Go: 1,
  'Noto Sans CJK JP': 2,
  'Roboto Condensed': 1,
  'Liberation Sans Narrow': 0.5,
  'URW Gothic': 1,
  'Liberation Serif': 3,
  'Noto Serif': 1,
  'DejaVu Serif': 1,
  'PT Serif': 1,
  'Charis SIL': 1,
  P052: 0.7,
  C059: 0.7,
  'Roboto Slab': 0.7,
  'Liberation Mono': 1.2,
  'DejaVu Sans Mono': 1.5,
  'JetBrains Mono': 0.7,
  'Nimbus Mono PS': 0.4,
};
const LATIN_ONLY = {
  Karla: 1,
  Cabin: 1,
  Quicksand: 1,
  Sora: 1.5,
  'League Spartan': 0.7,
  Caladea: 0.5,
  'Comic Neue': 0.3,
};
const CHINESE = {
  'WenQuanYi Micro Hei': 2.5,
  'WenQuanYi Zen Hei': 2.5,
  'Droid Sans Fallback': 1,
  'Noto Sans CJK JP': 2,
};
const FONTS: Record<Script, Record<string, number>> = {
  latin: { ...WITH_CYRILLIC, ...LATIN_ONLY },
  cyrillic: WITH_CYRILLIC,
  foreign: {
    'DejaVu Sans': 2,
    'Noto Sans': 3,
    'Liberation Sans': 2,
    'Noto Serif': 1,
    'Noto Naskh Arabic': 1,
    'Noto Looped Thai': 1,
  },
  'zh-hans': { ...CHINESE, 'Noto Sans CJK SC': 7, 'Noto Serif CJK SC': 1, 'AR PL UMing CN': 1 },
  'zh-hant': { ...CHINESE, 'Noto Sans CJK TC': 7, 'Noto Serif CJK TC': 1, 'AR PL UMing TW': 1 },
  ja: {
    'Noto Sans CJK JP': 7,
    IPAPGothic: 2,
    'VL PGothic': 1.5,
    'M PLUS 1': 1.5,
    'BIZ UDPGothic': 1.5,
    MotoyaLCedar: 1,
    'WenQuanYi Zen Hei': 0.7,
    'Droid Sans Fallback': 0.5,
    'Noto Serif CJK JP': 0.7,
    IPAexMincho: 0.5,
  },
  ko: {
    'Noto Sans CJK KR': 7,
    NanumGothic: 3,
    NanumBarunGothic: 2,
    NanumSquare: 1,
    UnDotum: 1,
    'Baekmuk Gulim': 1,
    'WenQuanYi Zen Hei': 0.7,
    'WenQuanYi Micro Hei': 0.5,
    'Noto Serif CJK KR': 0.6,
    NanumMyeongjo: 0.4,
  },
};
const SCRIPTS: Record<Purpose, Partial<Record<Script, number>>> = {
  lines: { latin: 57, cyrillic: 18, foreign: 5, 'zh-hans': 5, 'zh-hant': 2, ja: 7, ko: 6 },
  glyphs: { 'zh-hans': 33, 'zh-hant': 20, ja: 29, ko: 18 },
};
const SIZES = [10, 11, 11, 11, 12, 12, 12, 12, 13, 13, 13, 13, 14, 14, 14, 14, 15, 16, 16, 16, 18, 20, 24];
const ICONS = [
  { family: 'FontAwesome', first: 0xf000, last: 0xf2e0, weight: 5 },
  { family: 'Material Design Icons', first: 0xf001, last: 0xf6ff, weight: 4 },
  { family: 'DejaVu Sans', first: 0x25a0, last: 0x25d7, weight: 1.5 },
  { family: 'Noto Color Emoji', first: 0x1f330, last: 0x1f4fc, weight: 0.7 },
];
/** Loading a font at a size costs more than drawing a line with it. */
const LINES_IN_ONE_FONT = 6;

function makeIcon(random: Random, size: number): Line['icon'] {
  const { family, first, last } = random.weighted(ICONS, ({ weight }) => weight);
  return {
    font: `${Math.round(size * random.pick([0.8, 1, 1, 1.25]))}px '${family}'`,
    text: String.fromCodePoint(random.int(first, last)),
    gap: size * random.between(0.2, 0.7),
    isAfter: random.chance(0.3),
  };
}

function makeColours(random: Random): Pick<Line, 'ink' | 'paper'> {
  const colour = (low: number, high: number): string =>
    `hsl(${random.int(0, 359)} ${random.pick([0, 0, 15, 75])}% ${random.int(low, high)}%)`;
  if (random.chance(0.27)) return { ink: colour(75, 100), paper: colour(5, 42) };
  return { ink: random.chance(0.12) ? colour(50, 68) : colour(0, 45), paper: colour(90, 100) };
}

function linesInOneFont(random: Random, purpose: Purpose, scale: number): Line[] {
  const script = random.choose(SCRIPTS[purpose] as Record<Script, number>);
  const isCjk = script in SCRIPTS.glyphs;
  const seen = random.chance(0.03) ? random.int(26, 40) : random.pick(SIZES);
  const size = Math.round(seen / scale) + (random.chance(0.2) ? random.pick([-0.2, 0.33, 0.4]) : 0);
  const families = [random.choose(FONTS[script])];
  // Pages name a Latin font, and leave the rest to the system.
  if (isCjk && random.chance(0.6)) families.unshift(random.pick(['Liberation Sans', 'Inter', 'Roboto', 'DejaVu Sans']));
  if (isCjk) families.push('Noto Sans CJK SC');
  const slant = random.chance(isCjk ? 0.025 : 0.06) ? 'italic' : '';
  const weight = random.pick([300, 400, 400, 400, 400, 400, 500, 600, 700, 700]);
  const font = `${slant} ${weight} ${size}px ${families.map((family) => `'${family}'`).join()}`;
  const isHinted = random.chance(0.55);
  const spacing = random.pick([0, 0, 0, 0, 0, 0, -0.02, 0.03, 0.08]) * size;
  return Array.from({ length: LINES_IN_ONE_FONT }, () => {
    const kind = purpose === 'lines' ? random.choose({ text: 92, icon: 5, clutter: 3 }) : 'text';
    return {
      pieces: kind === 'text' ? makePieces(random, script, purpose === 'glyphs') : [],
      font,
      size,
      isHinted,
      spacing,
      ...makeColours(random),
      isHeavy: random.chance(0.12),
      shift: random.between(0, 1),
      underline: random.chance(0.1) ? random.int(1, 2) + Math.floor(size / 20) : undefined,
      frame: random.chance(0.12) ? size * random.between(0.15, 0.5) : undefined,
      icon: kind === 'icon' || random.chance(0.12) ? makeIcon(random, size) : undefined,
      clutter: kind === 'clutter' ? Array.from({ length: 6 * random.int(1, 14) }, () => random.between(0, 1)) : [],
    };
  });
}

/** Random lines of text for a sheet that will be shrunk by `scale`. Those that do not fit are not drawn. */
export function makeSheet(random: Random, purpose: Purpose, scale: number): Line[] {
  const fonts = Math.ceil((purpose === 'lines' ? 90 : 38) * scale ** 2);
  return Array.from({ length: fonts }, () => linesInOneFont(random, purpose, scale)).flat();
}

// Openly licensed icon and emoji sets, which `scripts/train-icons.sh` installs from npm, as `sets.json` pins them.
import { readFileSync } from 'node:fs';
import { cachePath } from '../support/paths.js';

/** The icon network learns from `network`. The heads learn on sets that it has not seen, and `test` is for measuring. */
export const SETS = {
  network: {
    icons:
      'mdi ic tabler lucide ph ri carbon fluent mingcute fa6-solid fa6-regular bx uil octicon codicon ant-design bi',
    pictures: 'fluent-emoji-flat',
  },
  heads: { icons: 'iconoir akar-icons eva', pictures: 'twemoji noto' },
  test: { icons: 'heroicons ion radix-icons', pictures: 'openmoji emojione' },
};

export interface Drawing {
  set: string;
  /** Without the words for its style. */
  name: string;
  style: string;
  body: string;
  viewBox: string;
}

interface Sized {
  width?: number;
  height?: number;
}

const STYLE = /^(baseline|outline|round)-(?=.)|(-(outlined?|line|fill|filled|solid|regular|bold|16|24))+$/g;
const SPARE_STYLE =
  /^(sharp|twotone|ios|md|logo|brand)-|-(thin|light|duotone|twotone|sharp|(10|12|20|28|32|48)(-\w+)?)$/;

export function readPackageFile<Content>(path: string): Content {
  return JSON.parse(readFileSync(cachePath(`icons/sets/node_modules/${path}`), 'utf8')) as Content;
}

export function drawingsOf(set: string): Drawing[] {
  const { icons, ...whole } = readPackageFile<Sized & { icons: Record<string, Sized & { body: string }> }>(
    `@iconify-json/${set}/icons.json`,
  );
  return Object.entries(icons)
    .filter(([name]) => !SPARE_STYLE.test(name))
    .map(([name, { body, width = whole.width ?? 16, height = whole.height ?? 16 }]) => ({
      set,
      name: name.replace(STYLE, ''),
      style: (name.match(STYLE) ?? []).join(''),
      body,
      viewBox: `0 0 ${width} ${height}`,
    }));
}

/** Names of the emoji that show an animal, a plant, food, a vehicle, a place or a thing. */
export function objectNames(): Set<string> {
  const emoji = readPackageFile<{ label: string; group?: number }[]>('emojibase-data/en/compact.json');
  const objects = emoji.filter(({ label, group = 0 }) => group >= 3 && group <= 7 && /^[a-z]+( [a-z]+)?$/.test(label));
  return new Set(objects.map(({ label }) => label.replace(' ', '-')).filter((name) => !name.endsWith('-thirty')));
}

export function svgOf({ body, viewBox }: Drawing, size: number, attributes = ''): string {
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${size}" height="${size}" viewBox="${viewBox}" ${attributes}>${body}</svg>`;
}

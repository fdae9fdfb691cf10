import type { Concept } from '../wording.js';
import { escapeHtml, type Draft } from './draft.js';

const ICONS: Partial<Record<Concept, string>> = {
  delete: 'M3 6h18M9 6V3h6v3M6 6l1 15h10l1-15',
  edit: 'M4 20l1-5L16 4l4 4L9 19z',
  add: 'M12 4v16M4 12h16',
  increase: 'M12 4v16M4 12h16',
  decrease: 'M4 12h16',
  close: 'M5 5l14 14M19 5L5 19',
  search: 'M15 15l6 6M3 10a7 7 0 1 0 14 0a7 7 0 1 0-14 0',
  download: 'M12 3v13M6 10l6 6 6-6M4 21h16',
  upload: 'M12 17V4M6 10l6-6 6 6M4 21h16',
  like: 'M12 21L3 11a5 5 0 0 1 9-5a5 5 0 0 1 9 5z',
  bookmark: 'M6 3h12v18l-6-5-6 5z',
  copy: 'M8 8h13v13H8zM4 16V4h12',
  send: 'M3 11l18-8-8 18-2-8z',
  more: 'M3 12h3M10 12h3M17 12h3',
  archive: 'M3 4h18v5H3zM5 9v11h14V9M10 13h4',
  filter: 'M3 4h18l-7 9v7l-4-2v-5z',
  play: 'M6 4l14 8-14 8z',
  next: 'M9 4l8 8-8 8',
  save: 'M4 4h13l3 3v13H4zM8 20v-7h8v7',
};
const OTHER_ICONS = ['M4 12l5 6L20 5', 'M4 6h16M4 12h16M4 18h10', 'M12 3l9 9-9 9-9-9z', 'M5 21V4h14l-3 4 3 4H5'];

export function icon(concept: Concept): string {
  const path = ICONS[concept] ?? OTHER_ICONS[concept.length % OTHER_ICONS.length];
  return `<svg viewBox="0 0 24 24" aria-hidden="true"><path d="${path}"/></svg>`;
}

const WORDED = { button: 8, link: 2, linkButton: 1, div: 2, role: 1, input: 1, iconAndText: 2 };
const NAMED = { ...WORDED, ariaIcon: 2, titledIcon: 1 };
const ANY = { ...NAMED, namelessIcon: 1 };
export type ControlStyle = keyof typeof ANY;

export function controlStyle(page: Draft, among: 'worded' | 'named' | 'any' = 'any'): ControlStyle {
  return page.random.choose({ worded: WORDED, named: NAMED, any: ANY }[among] as typeof ANY);
}

interface ControlOptions {
  style?: ControlStyle;
  /** Whether the action lands on it. */
  hit?: boolean;
  label?: string;
  attributes?: string;
}

export function control(page: Draft, concept: Concept, options: ControlOptions = {}): string {
  const label = escapeHtml(options.label ?? page.label(concept));
  const own = `${options.hit ? ' id="at"' : ''} ${options.attributes ?? ''}`.trimEnd();
  const href = `href="/${concept.toLowerCase()}" data-routed`;
  return {
    button: `<button type="button" class="btn"${own}>${label}</button>`,
    link: `<a ${href}${own}>${label}</a>`,
    linkButton: `<a class="btn main" ${href}${own}>${label}</a>`,
    div: `<div class="btn"${own}>${label}</div>`,
    role: `<span class="link" role="button" tabindex="0"${own}>${label}</span>`,
    input: `<input type="button" class="btn" value="${label}"${own}>`,
    iconAndText: `<button type="button" class="btn"${own}>${icon(concept)} <span>${label}</span></button>`,
    ariaIcon: `<button type="button" class="icon" aria-label="${label}"${own}>${icon(concept)}</button>`,
    titledIcon: `<span class="icon" title="${label}"${own}>${icon(concept)}</span>`,
    namelessIcon: `<button type="button" class="icon"${own}>${icon(concept)}</button>`,
  }[options.style ?? 'button'];
}

export const labelStyle = (page: Draft) =>
  page.random.choose({ tied: 4, wrapped: 2, loose: 2, beside: 2, placeholder: 1.5, labelledBy: 1 });

interface FieldOptions {
  style: ReturnType<typeof labelStyle>;
  id?: string;
  /** Makes the input from its attributes. */
  input?: (attributes: string) => string;
}

export function field(page: Draft, concept: Concept, options: FieldOptions): string {
  const { style, id = page.id(), input = (attributes) => `<input ${attributes}>` } = options;
  const label = escapeHtml(page.label(concept));
  const box = (more = '') => input(`class="in" id="${id}" ${more}`);
  return {
    tied: `<div class="field"><label for="${id}">${label}</label><br>${box()}</div>`,
    wrapped: `<div class="field"><label><span>${label}</span><br>${box()}</label></div>`,
    loose: `<div class="field"><div class="dim">${label}</div><div>${box()}</div></div>`,
    beside: `<div class="field row"><span style="width:130px">${label}</span>${box()}</div>`,
    placeholder: `<div class="field">${box(`placeholder="${label}" title="${label}"`)}</div>`,
    labelledBy: `<div class="field"><b id="of-${id}">${label}</b><br>${box(`aria-labelledby="of-${id}"`)}</div>`,
  }[style];
}

const LATIN_WORDS = 'maple harbor otter cedar quartz lumen delta fjord piano nomad velvet tundra'.split(' ');

/** Something that a person might type into the field. */
export function valueFor(page: Draft, concept: Concept): string {
  const { random } = page;
  const word = () => random.pick(LATIN_WORDS);
  const values: Partial<Record<Concept, () => string>> = {
    email: () => `${word()}.${word()}@example.${random.pick(['com', 'org', 'net'])}`,
    password: () => `${word()}-${random.int(100, 9999)}!`,
    firstName: () => page.person().split(' ')[0],
    lastName: () => page.person().split(' ').at(-1)!,
    phone: () => String(random.int(2_000_000_000, 9_899_999_999)),
    address: () => `${random.int(1, 240)} ${page.person()}`,
    postcode: () => String(random.int(10000, 99999)),
    notes: () => [...page.message('content')].slice(0, 60).join('').trim(),
    date: () => page.date(),
    quantity: () => String(random.int(11, 950)),
    price: () => random.between(3, 900).toFixed(2),
    coupon: () => `${word()}${random.int(10, 75)}`.toUpperCase(),
    username: () => `${word()}_${random.int(1, 99)}`,
    website: () => `${word()}.example.com`,
  };
  return values[concept]?.() ?? page.thing();
}

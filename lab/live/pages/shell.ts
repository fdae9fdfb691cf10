import { PLACES } from '../wording.js';
import { escapeHtml, type Draft } from './draft.js';

const shells = new WeakMap<Draft, { title: string; header: string; side: string }>();

/** The header and menus, which stay the same in every document of a site. */
function shellOf(page: Draft) {
  const known = shells.get(page);
  if (known) return known;
  const { random, theme } = page;
  const links = (count: number) =>
    page
      .concepts(
        PLACES.filter((place) => !page.hasLabelled(place)),
        count,
      )
      .map((place) => `<a href="/${place}">${escapeHtml(page.label(place))}</a>`)
      .join(' ');
  const title = random.expand('{Nor|Bel|Kiv|Ora|Tam|Zen|Lum}{dia|ora|ix|eo|ly|ana}');
  const user = random.chance(0.5) ? `<span>${escapeHtml(page.person())}</span>` : '';
  const menu = theme.layout === 'side' ? '' : `<nav class="row">${links(random.int(2, 5))}</nav>`;
  const shell = {
    title,
    header: theme.layout === 'bare' ? '' : `<header><b>${title}</b>${menu}<span class="grow"></span>${user}</header>`,
    side:
      theme.layout === 'side' || theme.layout === 'both' ? `<nav class="side">${links(random.int(3, 7))}</nav>` : '',
  };
  shells.set(page, shell);
  return shell;
}

export const headOf = (page: Draft): string =>
  `<!doctype html><html lang="${page.language}" dir="${page.language === 'ar' ? 'rtl' : 'ltr'}"><meta charset="utf-8"><style>${page.theme.css}</style>`;

export function documentOf(page: Draft, main: string, withShell = true, aside = '', end = ''): string {
  const { title, header, side } = shellOf(page);
  const body = withShell
    ? `${header}<div class="cols">${side}<main>${main}</main>${aside && `<aside class="side">${aside}</aside>`}</div>`
    : `<main>${main}</main>`;
  return `${headOf(page)}<title>${title}</title><body>${body}${end}</body></html>`;
}

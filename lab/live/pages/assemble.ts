import { PLACES } from '../wording.js';
import { content, heading, paragraph } from './content.js';
import { notice } from './display.js';
import { escapeHtml, js, type Draft, type Staging } from './draft.js';
import { createNoise } from './noise.js';
import { RUNTIME } from './runtime.js';
import { documentOf, headOf } from './shell.js';

const REVEAL = `{
  const { top: y, bottom } = at.getBoundingClientRect();
  if (y < 0 || (y + bottom) / 2 > innerHeight - 30) at.scrollIntoView({ block: 'center' });
}`;

// A runner's locator does not enter frames, so a mark that takes no clicks lies over the framed control.
const MARK = `addEventListener('load', () => {
  ${REVEAL}
  const [frame, box] = [frameElement, at].map((element) => element.getBoundingClientRect());
  top.document.body.insertAdjacentHTML('beforeend', '<div id="at" style="position:fixed;pointer-events:none;left:' + (frame.x + box.x) + 'px;top:' + (frame.y + box.y) + 'px;width:' + box.width + 'px;height:' + box.height + 'px"></div>');
});`;

function viewOf(page: Draft, { body, alone, action }: Staging): string {
  const { random } = page;
  const unused = PLACES.filter((place) => !page.hasLabelled(place));
  const title = unused.length && random.chance(0.8) ? heading(page, random.pick(unused), 'h1') : '';
  // A message left from an earlier step says nothing about this one.
  const tone = random.pick(['refusal', 'confirmation', 'caution'] as const);
  const stale =
    action?.type !== 'wait' && random.chance(0.08) ? notice(page, page.message(tone), tone === 'refusal') : '';
  const before = !alone && random.chance(0.35) ? paragraph(page) : '';
  const after = !alone && random.chance(0.55) ? `<section class="box">${content(page)}</section>` : '';
  return `<div id="view">${title}<div id="top">${stale}</div>${before}<div id="stage">${body}</div>${after}</div><div id="layer"></div>`;
}

/** Sets a situation in a site, with its noise, in the document itself, a shadow root or a frame. */
export function assemble(page: Draft, staging: Staging): string {
  const view = viewOf(page, staging);
  const noise = createNoise(page);
  const byPointer = ['click', 'type', 'hover'].includes(staging.action?.type ?? 'click');
  const host = staging.topLevel
    ? 'document'
    : page.random.choose({ document: 85, shadow: 8, frame: byPointer ? 7 : 0 });
  const script = (root: string, last: string) =>
    `<script>{const root = ${root};${RUNTIME}{${staging.opening ?? ''}}at = $('#at');{${noise.script}}{${staging.script ?? ''}}${last}}</script>`;
  const site = (main: string, end = '') => documentOf(page, main, true, noise.html, `<div id="outer"></div>${end}`);

  if (host === 'document') return site(view, script('document', REVEAL));
  if (host === 'shadow') {
    const attach = `<script>document.querySelector('app-view').attachShadow({ mode: 'open' }).innerHTML = ${js(`<style>${page.theme.css}</style>${view}`)};</script>`;
    return site(
      '<app-view style="display:block"></app-view>',
      attach + script(`document.querySelector('app-view').shadowRoot`, REVEAL),
    );
  }
  const framed = `${headOf(page)}<body style="padding:8px">${view}${script('document', MARK)}`;
  const last = `<script>document.querySelector('iframe').srcdoc = ${js(framed)};</script>`;
  return site(`<iframe title="${escapeHtml(page.thing())}" style="width:100%;height:600px;border:0"></iframe>`, last);
}

import type { TimelineRecord } from '../records.js';
import { shortIdOf, statusOf } from './data.js';
import { find, percent } from './dom.js';

const svg = find<SVGSVGElement>('#curve svg');
const cursor = shape('line', { class: 'cursor', y1: 0, y2: '100%' });
let shown: TimelineRecord[] = [];
let dots: SVGElement[] = [];

function shape(tag: string, attributes: Record<string, string | number>): SVGElement {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

/** Every entry has a column, judged or not, so that the curve counts as the timeline does. */
const xOf = (index: number): string => percent((index + 0.5) / shown.length);
const yOf = (entry: TimelineRecord): string =>
  percent(0.5 - (entry.kind === 'step' ? entry.verdict.progress : 0) * 0.42);

/** The critic's progress for each step of a run, from -1 at the bottom to 1 at the top. */
export function showCurve(run: TimelineRecord[], current: TimelineRecord): void {
  if (run !== shown) draw((shown = run));
  const index = run.indexOf(current);
  svg.querySelector('.current')?.classList.remove('current');
  dots[index]!.classList.add('current');
  for (const end of ['x1', 'x2']) cursor.setAttribute(end, xOf(index));
}

/** A click picks its column, since the dots of a long run lie over each other. */
export function onCurvePick(select: (entry: TimelineRecord | undefined) => void): void {
  svg.addEventListener('click', ({ clientX }) => {
    const { left, width } = svg.getBoundingClientRect();
    select(shown[Math.floor(((clientX - left) / width) * shown.length)]);
  });
}

function draw(run: TimelineRecord[]): void {
  svg.replaceChildren(shape('line', { class: 'zero', x1: 0, x2: '100%', y1: '50%', y2: '50%' }), cursor);
  let last: { x1: string; y1: string } | undefined;
  for (const [index, entry] of run.entries()) {
    if (entry.kind !== 'step') continue;
    if (last) svg.append(shape('line', { ...last, x2: xOf(index), y2: yOf(entry) }));
    last = { x1: xOf(index), y1: yOf(entry) };
  }
  const r = run.length > 40 ? 2 : 4;
  dots = run.map((entry, index) => {
    const dot = shape('circle', { cx: xOf(index), cy: yOf(entry), r, 'data-status': statusOf(entry) });
    const value = entry.kind === 'step' ? entry.verdict.progress.toFixed(2) : 'not judged';
    dot.appendChild(shape('title', {})).textContent = `Step ${shortIdOf(entry)}: ${value}`;
    return svg.appendChild(dot);
  });
  find('#curve').hidden = !last;
}

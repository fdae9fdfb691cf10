import type { StepRecord, TimelineRecord } from '../records.js';
import { shortIdOf, statusOf } from './data.js';
import { find } from './dom.js';

const svg = find<SVGSVGElement>('#curve svg');
let shown: TimelineRecord[] | undefined;
let dots = new Map<TimelineRecord, SVGElement>();

function shape(tag: string, attributes: Record<string, string | number>): SVGElement {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

/** The critic's progress for each step of a run, from -1 at the bottom to 1 at the top. */
export function showCurve(run: TimelineRecord[], current: TimelineRecord, select: (step: StepRecord) => void): void {
  if (run !== shown) draw(run, select);
  shown = run;
  svg.querySelector('.current')?.classList.remove('current');
  dots.get(current)?.classList.add('current');
}

function draw(run: TimelineRecord[], select: (step: StepRecord) => void): void {
  const steps = run.filter((entry) => entry.kind === 'step');
  const xOf = (index: number): string => `${((index + 0.5) / steps.length) * 100}%`;
  const yOf = (index: number): string => `${50 - steps[index]!.verdict.progress * 42}%`;
  svg.replaceChildren(shape('line', { class: 'zero', x1: 0, x2: '100%', y1: '50%', y2: '50%' }));
  for (let index = 1; index < steps.length; index++) {
    svg.append(shape('line', { x1: xOf(index - 1), y1: yOf(index - 1), x2: xOf(index), y2: yOf(index) }));
  }
  dots = new Map();
  for (const [index, step] of steps.entries()) {
    const dot = shape('circle', {
      cx: xOf(index),
      cy: yOf(index),
      r: steps.length > 60 ? 2 : 4,
      'data-status': statusOf(step),
    });
    dot.appendChild(shape('title', {})).textContent = `Step ${shortIdOf(step)}: ${step.verdict.progress.toFixed(2)}`;
    dot.addEventListener('click', () => select(step));
    dots.set(step, svg.appendChild(dot));
  }
  find('#curve').hidden = steps.length === 0;
}

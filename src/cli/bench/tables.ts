import { formatTable } from '../output.js';
import type { Benchmark, Entrant } from './measure.js';

const ENTRANTS: Record<Entrant, string> = {
  decoded: 'VisCritic, decoded frames',
  pixelmatch: 'pixelmatch, decoded frames',
  files: 'VisCritic, two PNG files',
  odiff: 'odiff, two PNG files',
  screenshot: 'page.screenshot()',
  tripled: 'VisCritic, 9 times the pixels',
};

const fixed = (value: number): string => value.toFixed(1);

export function formatBenchmark(benchmark: Benchmark): string {
  const { hardware, backend, pairs, rounds, stages, coldStart, peakMegabytes, siglipPasses, stepsPerSecond, live } =
    benchmark;
  const facts = [
    `Stages on WASM, ms: decode ${fixed(stages.decode)}, compare ${fixed(stages.compare)}, prepare ${fixed(stages.prepare)}, infer ${fixed(stages.infer)}, read back ${fixed(stages.readBack)}.`,
    live &&
      `Watching adds to a click, ms: ${Math.round(live.addedOnNewDocument)} on a new document, ${Math.round(live.addedOnKnownDocument)} on a known one. A screenshot there: ${Math.round(live.screenshot)}.`,
    siglipPasses && `Two SigLIP-base passes: ${Math.round(siglipPasses)} ms.`,
    `Cold start to a verdict: ${Math.round(coldStart.critic)} ms; to an empty onnxruntime session: ${Math.round(coldStart.emptySession)} ms.`,
    `Peak memory: ${Math.round(peakMegabytes)} MB.`,
    stepsPerSecond &&
      `A step file: ${fixed(stepsPerSecond.oneCore)} steps a second on one core, ${fixed(stepsPerSecond.twoCores)} on two, in ${Math.round(stepsPerSecond.megabytes)} MB.`,
    ...Object.entries(benchmark.missing).map(([name, cause]) => `${name} was left out: ${cause}`),
  ];
  return [
    `${hardware.processor}, ${hardware.cores} cores, ${hardware.platform}, Node ${hardware.node}. ${pairs} pairs, ${rounds} rounds, on ${backend}.`,
    timingTable(benchmark),
    facts.filter(Boolean).join('\n'),
    ratioTable(benchmark),
  ].join('\n\n');
}

function timingTable({ timings }: Benchmark): string {
  const rows = Object.entries(timings).map(([name, { mean, p95, byKind }]) => [
    ENTRANTS[name as Entrant],
    ...[mean, p95, ...Object.values(byKind)].map(fixed),
  ]);
  return formatTable([['Milliseconds', 'Mean', '95th', ...Object.keys(timings.decoded?.byKind ?? {})], ...rows]);
}

function ratioTable({ timings, siglipPasses, coldStart, stepsPerSecond, live }: Benchmark): string {
  const { decoded, pixelmatch, files, screenshot, tripled } = timings;
  const ratios: [string, number | undefined, number | undefined][] = [
    ["Mean over pixelmatch's", decoded?.mean, pixelmatch?.mean],
    ["95th percentile over pixelmatch's mean", decoded?.p95, pixelmatch?.mean],
    ['Two SigLIP passes over a verdict', siglipPasses, decoded?.mean],
    ['From PNG files over a screenshot', files?.mean, screenshot?.mean],
    [
      'What watching adds over a screenshot',
      live && (live.addedOnNewDocument + live.addedOnKnownDocument) / 2,
      live?.screenshot,
    ],
    ['9 times the pixels over the original', tripled?.mean, decoded?.mean],
    ['Two cores over one', stepsPerSecond?.twoCores, stepsPerSecond?.oneCore],
    ['Cold start over an empty session', coldStart.critic, coldStart.emptySession],
  ];
  return formatTable(ratios.map(([name, over, under]) => [name, over && under ? (over / under).toFixed(2) : '-']));
}

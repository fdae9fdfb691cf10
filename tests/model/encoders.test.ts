// onnxruntime's floats are the reference for the integer kernels.
import { readFileSync } from 'node:fs';
import { Tokenizer } from '@huggingface/tokenizers';
import * as runtime from 'onnxruntime-web';
import { expect, onTestFinished, test } from 'vitest';
import { Workspace } from '../../src/core/simd/workspace.js';
import { openConvolutions } from '../../src/model/encoders/convolutions.js';
import { Layer } from '../../src/model/encoders/layer.js';
import { Pieces } from '../../src/model/encoders/pieces.js';
import { textOnCpu } from '../../src/model/encoders/text-on-cpu.js';
import { textFeeds } from '../../src/model/encoders/text-on-gpu.js';
import { TOKEN_WIDTH } from '../../src/model/encoders/text-pass.js';
import { openNetwork } from '../../src/model/network.js';
import { optimiseOnlyHotWasm } from '../../src/node/wasm-tiering.js';

runtime.env.wasm.numThreads = 1;
optimiseOnlyHotWasm();
let seed = 18;
const random = () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;
const graphOf = (name: string) => readFileSync(`public/models/${name}.onnx`);
const vectorsOf = (tokens: number) => Float32Array.from({ length: tokens * TOKEN_WIDTH }, () => (random() - 0.5) / 5);

async function reference(name: string) {
  const network = await openNetwork(runtime, 'wasm', graphOf(name));
  onTestFinished(() => network.close());
  return network;
}

function expectClose(found: Float32Array, expected: Float32Array) {
  const largest = (values: Float32Array) => values.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  expect(largest(found.map((value, i) => value - expected[i]))).toBeLessThan(1e-3 * largest(found));
}

test.each([
  ['reader', 'frames', [1, 1, 16, 36]],
  ['reader', 'frames', [1, 1, 16, 412]],
  ['glyphs', 'logits', [5, 1, 24, 24]],
])('the %s graph gives its %s for %j', async (name, output, dims) => {
  const data = Float32Array.from({ length: dims.reduce((a, b) => a * b) }, () => Math.floor(256 * random() ** 4));
  const expected = (await (await reference(name)).run({ ink: { data, dims } }))[output];
  const found = await openConvolutions(graphOf(name))(Uint8Array.from(data), dims[0], dims[2]);
  expect(found.length).toBe(expected.length);
  expectClose(found, expected);
});

test('the text encoder agrees with its graph, and no text depends on the others of its pass', async () => {
  const [pass, network] = [textOnCpu(graphOf('text')), await reference('text')];
  for (const lengths of [[2], [7, 48, 3, 13]]) {
    const vectors = vectorsOf(lengths.reduce((a, b) => a + b));
    const found = await pass(vectors, lengths);
    expectClose(found, (await network.run(textFeeds(vectors, lengths))).logits);
    const alone = await pass(vectors.subarray(-lengths.at(-1)! * TOKEN_WIDTH), lengths.slice(-1));
    expect(alone).toEqual(found.slice(-alone.length));
  }
});

test("texts are cut into the library's pieces", () => {
  const file = readFileSync('public/models/tokenizer.json');
  const [pieces, library] = [new Pieces(file), new Tokenizer(JSON.parse(String(file)), {})];
  const scenarios = ['en', 'de', 'ru', 'tr', 'ar', 'hi', 'zh', 'ja', 'ko'].flatMap((language) =>
    readFileSync(`training/text/scenarios/${language}.json`, 'utf8').split('\n').slice(0, 200),
  );
  for (const text of [...scenarios, '', ' \t', '\u200b', 'İşlem 🎉🎉 შენახვა ＡＢＣ', '▁a▁ 𠮷田', '<UNKNOWN> <START>'])
    expect(pieces.of(text), text).toEqual(library.encode(text).ids);
});

test('the largest weights and activations do not overflow a sum', () => {
  const [space, inputs] = [new Workspace(), 1600];
  const weights = { levels: new Int8Array(inputs).fill(127), scales: Float32Array.of(1 / 127), dims: [1, inputs] };
  const out = new Layer(space, weights, Float32Array.of(0)).apply(space.put(new Float32Array(inputs).fill(2)), 1);
  expect(space.view(Float32Array, out, 1)[0]).toBeCloseTo(2 * inputs, 2);
});

test('a graph of another kind is refused', () => {
  expect(() => openConvolutions(graphOf('critic'))).toThrow(/may not hold the operator/);
  expect(() => textOnCpu(graphOf('reader'))).toThrow(/lacks the weights/);
});

// Runs the reader's two graphs on the integer kernels. They are chains of convolutions, with linear layers last.
import type { NodeProto } from 'onnx-buf';
import { Workspace } from '../../core/simd/workspace.js';
import { Layer, windowOn, type Kernel } from './layer.js';
import { StoredGraph } from './weights.js';

/** With channels last, the graphs' changes of shape move nothing. The rest only restore the 8-bit weights. */
const PASSED_OVER = ['Reshape', 'Transpose', 'Cast', 'Mul'];

interface Stage {
  layer: Layer;
  kernel: Kernel;
  hasRelu?: boolean;
  hasResidual?: boolean;
}

const pairOf = ({ attribute }: NodeProto, name: string, usual: number): number[] =>
  attribute.find((each) => each.name === name)?.ints.map(Number) ?? [usual, usual];

function stagesOf(graph: StoredGraph, space: Workspace): Stage[] {
  const stages: Stage[] = [];
  let divisor = 1;
  for (const node of graph.nodes) {
    const { opType, input } = node;
    if (opType === 'Div') [divisor] = graph.floats(input[1]);
    else if (opType === 'Relu') stages.at(-1)!.hasRelu = true;
    else if (opType === 'Add') stages.at(-1)!.hasResidual = true;
    else if (opType === 'Conv' || opType === 'Gemm') {
      const { levels, scales, dims } = graph.weights(input[1]);
      // A linear layer reads one place, or else a whole square map.
      const channels = stages.at(-1)?.layer.outputs ?? 1;
      const side = Math.sqrt(dims[1] / channels);
      const [down = side, across = side] = dims.slice(2);
      const [padTop, padLeft] = pairOf(node, 'pads', 0);
      const [stride, gap] = [pairOf(node, 'strides', 1)[1], pairOf(node, 'dilations', 1)[1]];
      const weights = { levels, scales: scales.map((scale) => scale / divisor), dims: [dims[0], channels] };
      const layer = new Layer(space, weights, graph.floats(input[2]));
      stages.push({ layer, kernel: { down, across, stride, gap, padTop, padLeft } });
      divisor = 1;
    } else if (!PASSED_OVER.includes(opType)) throw new Error(`A reader's graph may not hold the operator ${opType}.`);
  }
  return stages;
}

/** Takes `count` pictures of one channel. Gives the last layer's outputs, place by place. */
export type Convolutions = (ink: Uint8Array, count: number, height: number) => Promise<Float32Array>;

export function openConvolutions(graph: Uint8Array): Convolutions {
  const space = new Workspace();
  const stages = stagesOf(new StoredGraph(graph), space);
  return async (ink, count, height) =>
    space.briefly(() => {
      let maps = space.reserve(4 * ink.length);
      let size = { height, width: ink.length / count / height, channels: 1 };
      space.view(Float32Array, maps, ink.length).set(ink);
      for (const { layer, kernel, hasRelu, hasResidual } of stages) {
        const window = windowOn(size, kernel);
        maps = layer.convolve(maps, count, window, { hasRelu, residual: hasResidual ? maps : undefined });
        size = { height: window.outHeight, width: window.outWidth, channels: layer.outputs };
      }
      return space.view(Float32Array, maps, count * size.height * size.width * size.channels).slice();
    });
}

import { fromBinary } from '@bufbuild/protobuf';
import { ModelProtoSchema, type NodeProto, type TensorProto } from 'onnx-buf';

/** `levels[output][…] * scales[output]`. */
export interface Weights {
  levels: Int8Array | Int16Array;
  scales: Float32Array;
  dims: number[];
}

/** An ONNX graph that `training/` wrote, read for its numbers. */
export class StoredGraph {
  readonly name: string;
  readonly nodes: NodeProto[];
  private readonly tensors: Map<string, TensorProto>;

  constructor(bytes: Uint8Array) {
    const { graph } = fromBinary(ModelProtoSchema, bytes);
    if (!graph) throw new Error('An ONNX file holds no graph.');
    [this.name, this.nodes] = [graph.name, graph.node];
    this.tensors = new Map(graph.initializer.map((tensor) => [tensor.name, tensor]));
  }

  get names(): Iterable<string> {
    return this.tensors.keys();
  }

  has(name: string): boolean {
    return this.tensors.has(name);
  }

  floats(name: string): Float32Array {
    if (this.has(name)) return new Float32Array(new Uint8Array(this.tensor(name).rawData).buffer);
    const { levels, scales } = this.weights(name);
    return Float32Array.from(levels).map((level, i) => level * scales[Math.floor((i * scales.length) / levels.length)]);
  }

  weights(name: string): Weights {
    const { dims: sizes, rawData } = this.tensor(this.has(name) ? name : `${name}.int8`);
    const dims = sizes.map(Number);
    if (this.has(name)) return { ...quantize(this.floats(name), dims[0]), dims };
    const levels = new Int8Array(rawData.buffer, rawData.byteOffset, rawData.length);
    return { levels, scales: this.floats(`${name}.scale`), dims };
  }

  private tensor(name: string): TensorProto {
    const tensor = this.tensors.get(name);
    if (!tensor) throw new Error(`A graph lacks the weights ${name}. Export it again with this version.`);
    return tensor;
  }
}

/** For weights that were too few to be stored in 8 bits. They share a sum's 31 bits evenly with the activations. */
function quantize(floats: Float32Array, outputs: number): Omit<Weights, 'dims'> {
  const inputs = floats.length / outputs;
  const scales = Float32Array.from({ length: outputs }, (_, output) => {
    const row = floats.subarray(output * inputs, (output + 1) * inputs);
    return Math.max(...row.map(Math.abs), 1e-8) / Math.sqrt(2 ** 31 / inputs);
  });
  return { scales, levels: Int16Array.from(floats, (value, i) => Math.round(value / scales[Math.floor(i / inputs)])) };
}

import { create, toBinary, type MessageInitShape } from '@bufbuild/protobuf';
import {
  AttributeProto_AttributeType as AttributeType,
  GraphProtoSchema,
  ModelProtoSchema,
  NodeProtoSchema,
  TensorProto_DataLocation as DataLocation,
  TensorProto_DataType as DataType,
  TensorProtoSchema,
  ValueInfoProtoSchema,
  type AttributeProtoSchema,
  type ValueInfoProto,
} from 'onnx-buf';

export const TYPES = { float32: DataType.FLOAT, uint8: DataType.UINT8, int32: DataType.INT32, int64: DataType.INT64 };
const VERSIONS = { irVersion: 9n, opsetImport: [{ version: 20n }, { domain: 'com.microsoft', version: 1n }] };

type ElementType = keyof typeof TYPES;
type Attribute = number | string | number[] | { float: number };

/** Builds an ONNX graph whose weights lie in one file beside it. Values are referred to by their names. */
export class OnnxGraph {
  private readonly graph = create(GraphProtoSchema, { name: 'tower' });
  private count = 0;

  constructor(private readonly dataFile: string) {}

  /** A string among `dims` names a size that each run chooses. */
  input(name: string, type: ElementType, dims: (number | string)[]): string {
    this.graph.input.push(declared(name, type, dims));
    return name;
  }

  output(name: string, value: string, dims: (number | string)[]): void {
    this.graph.output.push(declared(this.node('Identity', [value], {}, name), 'float32', dims));
  }

  scalar(value: number): string {
    return this.tensor('float32', [], { floatData: [value] });
  }

  shape(sizes: number[]): string {
    return this.tensor('int64', [sizes.length], { int64Data: sizes.map(BigInt) });
  }

  weight(type: ElementType, dims: number[], extent: { offset: number; length: number }): string {
    const entries = Object.entries({ location: this.dataFile, ...extent });
    const externalData = entries.map(([key, value]) => ({ key, value: String(value) }));
    return this.tensor(type, dims, { externalData, dataLocation: DataLocation.EXTERNAL });
  }

  /** `operator` may start with its domain, as in `com.microsoft:MatMulNBits`. */
  node(operator: string, input: string[], attributes: Record<string, Attribute> = {}, name = this.name()): string {
    const [opType, domain] = operator.split(':').reverse();
    const attribute = Object.entries(attributes).map(([key, value]) => attributeOf(key, value));
    this.graph.node.push(create(NodeProtoSchema, { name, opType, domain, input, output: [name], attribute }));
    return name;
  }

  serialize(): Uint8Array {
    return toBinary(ModelProtoSchema, create(ModelProtoSchema, { ...VERSIONS, graph: this.graph }));
  }

  private name(): string {
    return `v${this.count++}`;
  }

  private tensor(type: ElementType, dims: number[], data: object): string {
    const name = this.name();
    this.graph.initializer.push(
      create(TensorProtoSchema, { name, dataType: TYPES[type], dims: dims.map(BigInt), ...data }),
    );
    return name;
  }
}

function declared(name: string, type: ElementType, dims: (number | string)[]): ValueInfoProto {
  const dim = dims.map((size) => ({
    value:
      typeof size === 'number'
        ? { case: 'dimValue' as const, value: BigInt(size) }
        : { case: 'dimParam' as const, value: size },
  }));
  const value = { case: 'tensorType' as const, value: { elemType: TYPES[type], shape: { dim } } };
  return create(ValueInfoProtoSchema, { name, type: { value } });
}

function attributeOf(name: string, value: Attribute): MessageInitShape<typeof AttributeProtoSchema> {
  if (typeof value === 'number') return { name, type: AttributeType.INT, i: BigInt(value) };
  if (typeof value === 'string') return { name, type: AttributeType.STRING, s: new TextEncoder().encode(value) };
  if (Array.isArray(value)) return { name, type: AttributeType.INTS, ints: value.map(BigInt) };
  return { name, type: AttributeType.FLOAT, f: value.float };
}

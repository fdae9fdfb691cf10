import { PbfWriter } from 'pbf';

/** Field numbers and codes are those of onnx.proto. */
export const TYPES = { float32: 1, uint8: 2, int32: 6, int64: 7 } as const;
const ATTRIBUTE_TYPES = { float: 1, int: 2, string: 3, ints: 7 } as const;
const IR_VERSION = 9;
const OPSETS = { '': 20, 'com.microsoft': 1 };
const EXTERNAL = 1;

type ElementType = keyof typeof TYPES;
type Attribute = number | string | number[] | { float: number };
type Write = (pbf: PbfWriter) => void;

/** Where a weight lies in the graph's data file. */
export interface Extent {
  offset: number;
  length: number;
}

const nested = (pbf: PbfWriter, field: number, write: Write): void => pbf.writeMessage(field, () => write(pbf), null);

/** Writes an ONNX graph whose weights lie in one file beside it. Values are referred to by their names. */
export class OnnxGraph {
  private readonly parts: Write[] = [];
  private count = 0;

  constructor(private readonly dataFile: string) {}

  /** A string among `dims` names a size that each run chooses. */
  input(name: string, type: ElementType, dims: (number | string)[]): string {
    this.declare(11, name, type, dims);
    return name;
  }

  output(name: string, value: string, dims: (number | string)[]): void {
    this.node('Identity', [value], {}, name);
    this.declare(12, name, 'float32', dims);
  }

  scalar(value: number): string {
    return this.tensor('float32', [], (pbf) => pbf.writeBytesField(9, new Uint8Array(Float32Array.of(value).buffer)));
  }

  shape(sizes: number[]): string {
    const bytes = new Uint8Array(BigInt64Array.from(sizes, BigInt).buffer);
    return this.tensor('int64', [sizes.length], (pbf) => pbf.writeBytesField(9, bytes));
  }

  weight(type: ElementType, dims: number[], extent: Extent): string {
    return this.tensor(type, dims, (pbf) => {
      for (const [key, value] of Object.entries({ location: this.dataFile, ...extent })) {
        nested(pbf, 13, () => {
          pbf.writeStringField(1, key);
          pbf.writeStringField(2, String(value));
        });
      }
      pbf.writeVarintField(14, EXTERNAL);
    });
  }

  /** `operator` may start with its domain, as in `com.microsoft:MatMulNBits`. */
  node(operator: string, inputs: string[], attributes: Record<string, Attribute> = {}, output = this.name()): string {
    const [type, domain = ''] = operator.split(':').reverse();
    this.add(1, (pbf) => {
      for (const input of inputs) pbf.writeStringField(1, input);
      pbf.writeStringField(2, output);
      pbf.writeStringField(3, output);
      pbf.writeStringField(4, type);
      for (const [name, value] of Object.entries(attributes)) nested(pbf, 5, () => writeAttribute(pbf, name, value));
      pbf.writeStringField(7, domain);
    });
    return output;
  }

  serialize(): Uint8Array {
    const pbf = new PbfWriter();
    pbf.writeVarintField(1, IR_VERSION);
    nested(pbf, 7, () => {
      pbf.writeStringField(2, 'tower');
      for (const write of this.parts) write(pbf);
    });
    for (const [domain, version] of Object.entries(OPSETS)) {
      nested(pbf, 8, () => {
        pbf.writeStringField(1, domain);
        pbf.writeVarintField(2, version);
      });
    }
    return pbf.finish();
  }

  private name(): string {
    return `v${this.count++}`;
  }

  private add(field: number, write: Write): void {
    this.parts.push((pbf) => nested(pbf, field, write));
  }

  private tensor(type: ElementType, dims: number[], writeData: Write): string {
    const name = this.name();
    this.add(5, (pbf) => {
      for (const size of dims) pbf.writeVarintField(1, size);
      pbf.writeVarintField(2, TYPES[type]);
      pbf.writeStringField(8, name);
      writeData(pbf);
    });
    return name;
  }

  private declare(field: number, name: string, type: ElementType, dims: (number | string)[]): void {
    const writeShape: Write = (pbf) => {
      for (const size of dims) {
        nested(pbf, 1, () =>
          typeof size === 'number' ? pbf.writeVarintField(1, size) : pbf.writeStringField(2, size),
        );
      }
    };
    const writeTensorType: Write = (pbf) => {
      pbf.writeVarintField(1, TYPES[type]);
      nested(pbf, 2, writeShape);
    };
    this.add(field, (pbf) => {
      pbf.writeStringField(1, name);
      nested(pbf, 2, () => nested(pbf, 1, writeTensorType));
    });
  }
}

function writeAttribute(pbf: PbfWriter, name: string, value: Attribute): void {
  pbf.writeStringField(1, name);
  if (typeof value === 'number') {
    pbf.writeVarintField(3, value);
    pbf.writeVarintField(20, ATTRIBUTE_TYPES.int);
  } else if (typeof value === 'string') {
    pbf.writeStringField(4, value);
    pbf.writeVarintField(20, ATTRIBUTE_TYPES.string);
  } else if (Array.isArray(value)) {
    for (const each of value) pbf.writeVarintField(8, each);
    pbf.writeVarintField(20, ATTRIBUTE_TYPES.ints);
  } else {
    pbf.writeFloatField(2, value.float);
    pbf.writeVarintField(20, ATTRIBUTE_TYPES.float);
  }
}

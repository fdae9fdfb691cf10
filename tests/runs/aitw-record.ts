import { PbfWriter } from 'pbf';

/** A TFRecord's length and its two checksums, which are left empty, around a message. */
export function framed(example) {
  const header = Buffer.alloc(12);
  header.writeUInt32LE(example.length);
  return Buffer.concat([header, example, Buffer.alloc(4)]);
}

/** One step of AITW, whose frame has the shade 10 for step 0, 20 for step 1 and so on. */
export function aitwRecord(step, type, touch = [-1, -1], lift = touch, [width, height] = [200, 100]) {
  const pixels = Buffer.alloc(width * height * 3, 10 * (step + 1));
  const bytes = { episode_id: 'e', goal_info: 'Call Ana', 'image/encoded': pixels };
  const floats = { 'results/yx_touch': touch, 'results/yx_lift': lift };
  const integers = { step_id: [step], 'image/width': [width], 'image/height': [height], 'results/action_type': [type] };
  const pbf = new PbfWriter();
  const message = (field, write) => pbf.writeMessage(field, write, null);
  const features = (kind, values, write) => {
    for (const [name, value] of Object.entries(values)) {
      message(1, () => {
        pbf.writeStringField(1, name);
        message(2, () => message(kind, () => write(value)));
      });
    }
  };
  message(1, () => {
    features(1, bytes, (value) => pbf.writeBytesField(1, Buffer.from(value)));
    features(2, floats, (value) => pbf.writePackedFloat(1, value));
    features(3, integers, (value) => pbf.writePackedVarint(1, value));
  });
  return framed(pbf.finish());
}

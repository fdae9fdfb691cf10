import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { readPictureHeader } from '../../src/core/picture-header.js';

const noise = (channels = 3) => {
  const pixels = Uint8Array.from({ length: 37 * 21 * channels }, (_, at) => (at * at) % 251);
  return sharp(pixels, { raw: { width: 37, height: 21, channels } });
};

describe.each([
  ['png', 'plain', noise().png()],
  ['jpeg', 'baseline', noise().jpeg()],
  ['jpeg', 'progressive with a profile', noise().withIccProfile('srgb').jpeg({ progressive: true })],
  ['webp', 'lossy', noise().webp()],
  ['webp', 'lossless', noise().webp({ lossless: true })],
  ['webp', 'transparent', noise(4).webp()],
])('%s, %s', (format, _, picture) => {
  test('gives its size, even inside a larger buffer and with bytes after its end', async () => {
    const padded = Buffer.concat([Buffer.alloc(3), await picture.toBuffer(), Buffer.alloc(9)]).subarray(3);
    expect(readPictureHeader(padded)).toEqual({ format, width: 37, height: 21 });
  });

  test('is refused wherever it is cut', async () => {
    const bytes = await picture.toBuffer();
    for (let length = 0; length < bytes.length; length++) {
      expect(() => readPictureHeader(bytes.subarray(0, length))).toThrow(/empty|not a PNG|cut short/);
    }
  });
});

test('a 900-megapixel PNG is refused from its header', async () => {
  const header = (await noise().png().toBuffer()).subarray(0, 33);
  header.writeUInt32BE(30_000, 16);
  header.writeUInt32BE(30_000, 20);
  expect(() => readPictureHeader(header)).toThrow(expect.objectContaining({ code: 'too-large' }));
});

test('another kind of file is named as no picture', () => {
  expect(() => readPictureHeader(Buffer.from('<svg/>'), 'The after picture')).toThrow(
    /^The after picture is not a PNG/,
  );
});

import { CriticError } from './errors.js';
import { checkPictureBytes, checkPictureSize } from './input.js';

export type PictureFormat = 'png' | 'jpeg' | 'webp';

interface Size {
  width: number;
  height: number;
}

export interface PictureHeader extends Size {
  format: PictureFormat;
}

/** What a walk over a file's chunks found: its size, if it got that far, and whether it reached the end mark. */
interface Walk {
  size?: Size;
  complete: boolean;
}

/**
 * Reads the format and size without decoding, and refuses what is empty, cut, too large or no picture.
 * Browsers decode a cut file without complaint and leave the rest blank, which would look like a change.
 */
export function readPictureHeader(bytes: Uint8Array, name = 'The picture'): PictureHeader {
  checkPictureBytes(bytes.length, name);
  const format = pictureFormat(bytes);
  if (!format) throw new CriticError('bad-picture', `${name} is not a PNG, JPEG or WebP file.`);
  const walk = { png: walkPng, jpeg: walkJpeg, webp: walkWebp }[format];
  const { size, complete } = walk(bytes, new DataView(bytes.buffer, bytes.byteOffset, bytes.length));
  if (size) checkPictureSize(size, name);
  if (!size || !complete) {
    const detail = `its ${format.toUpperCase()} data is not complete after ${bytes.length} bytes`;
    throw new CriticError('bad-picture', `${name} is cut short or damaged: ${detail}.`);
  }
  return { format, ...size };
}

function pictureFormat(bytes: Uint8Array): PictureFormat | undefined {
  if (hasTag(bytes, 0, '\x89PNG')) return 'png';
  if (hasTag(bytes, 0, '\xff\xd8\xff')) return 'jpeg';
  if (hasTag(bytes, 0, 'RIFF') && hasTag(bytes, 8, 'WEBP')) return 'webp';
  return undefined;
}

function hasTag(bytes: Uint8Array, at: number, tag: string): boolean {
  return [...tag].every((letter, index) => bytes[at + index] === letter.charCodeAt(0));
}

function walkPng(bytes: Uint8Array, view: DataView): Walk {
  if (bytes.length < 24 || !hasTag(bytes, 12, 'IHDR')) return { complete: false };
  const size = { width: view.getUint32(16), height: view.getUint32(20) };
  // A chunk is its length, its name, its data and a checksum.
  for (let at = 8; at + 12 <= bytes.length; at += 12 + view.getUint32(at)) {
    if (hasTag(bytes, at + 4, 'IEND')) return { size, complete: true };
  }
  return { size, complete: false };
}

const JPEG_START_OF_SCAN = 0xda;
const JPEG_END_OF_IMAGE = 0xd9;
const JPEG_START_OF_FRAME = [0xc0, 0xc1, 0xc2, 0xc3, 0xc5, 0xc6, 0xc7, 0xc9, 0xca, 0xcb, 0xcd, 0xce, 0xcf];

function walkJpeg(bytes: Uint8Array, view: DataView): Walk {
  let size: Size | undefined;
  let scanned = false;
  for (let at = bytes.indexOf(0xff, 2); at >= 0 && at + 1 < bytes.length; at = bytes.indexOf(0xff, at)) {
    const marker = view.getUint8(at + 1);
    if (marker === JPEG_END_OF_IMAGE) return { size, complete: scanned };
    // Stuffing, padding and restart marks have no length. Skipping the rest by length skips an embedded thumbnail.
    if (marker === 0x00 || marker === 0xff || (marker >= 0xd0 && marker <= 0xd8)) {
      at += 1;
      continue;
    }
    if (at + 9 > bytes.length) break;
    if (JPEG_START_OF_FRAME.includes(marker))
      size ??= { height: view.getUint16(at + 5), width: view.getUint16(at + 7) };
    scanned ||= marker === JPEG_START_OF_SCAN;
    at += 2 + view.getUint16(at + 2);
  }
  return { size, complete: false };
}

function walkWebp(bytes: Uint8Array, view: DataView): Walk {
  if (bytes.length < 30) return { complete: false };
  const complete = bytes.length >= 8 + view.getUint32(4, true);
  if (hasTag(bytes, 12, 'VP8 ')) {
    return { complete, size: { width: view.getUint16(26, true) & 0x3fff, height: view.getUint16(28, true) & 0x3fff } };
  }
  if (hasTag(bytes, 12, 'VP8L')) {
    const bits = view.getUint32(21, true);
    return { complete, size: { width: (bits & 0x3fff) + 1, height: ((bits >>> 14) & 0x3fff) + 1 } };
  }
  if (hasTag(bytes, 12, 'VP8X')) {
    const uint24 = (at: number): number => view.getUint32(at - 1, true) >>> 8;
    return { complete, size: { width: uint24(24) + 1, height: uint24(27) + 1 } };
  }
  return { complete: false };
}

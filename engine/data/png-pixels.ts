import { convertIndexedToRgb, decode, type DecodedPng, hasPngSignature } from 'fast-png';
import { formatBytes, formatCount } from '../../shared/format';
import { fail, messageOf } from '../../shared/problem';
import type { InputFile } from './files';

const MAX_PIXELS = 8192 * 16384;
const MAX_FILE_BYTES = 2 ** 30;

export interface Pixels {
  readonly width: number;
  readonly height: number;
  /** Grey, grey and alpha, RGB, or RGBA. */
  readonly channels: number;
  /** The level of white: 255 or 65535. */
  readonly full: number;
  readonly data: ArrayLike<number>;
}

export function checkPixelCount(subject: string, width: number, height: number): void {
  if (width * height <= MAX_PIXELS) return;
  const limit = `The limit for a PNG is ${formatCount(MAX_PIXELS)} pixels.`;
  fail('input', `${subject} is ${width} pixels wide and ${height} high. ${limit} Use .npy.`);
}

/** Grey of under 8 bits is a palette of evenly spaced levels. */
function unpack(png: DecodedPng): Pixels {
  const { width, height, depth, channels, data, palette, transparency } = png;
  if (palette && channels === 1) {
    return {
      width,
      height,
      channels: palette[0]!.length,
      full: 255,
      data: convertIndexedToRgb(png),
    };
  }
  if (depth < 8) {
    const greys = Array.from({ length: 2 ** depth }, (_, level) => [
      (level * 255) / (2 ** depth - 1),
      ...(transparency ? [level === transparency[0] ? 0 : 255] : []),
    ]);
    return unpack({ ...png, palette: greys });
  }
  const full = 2 ** depth - 1;
  if (!transparency) return { width, height, channels, full, data };

  // One colour stands for "transparent".
  const keyed = new Uint16Array(width * height * (channels + 1));
  for (let from = 0, to = 0; from < data.length; from += channels) {
    let clear = true;
    for (let i = 0; i < channels; i++) {
      if ((keyed[to++] = data[from + i]!) !== transparency[i]) clear = false;
    }
    keyed[to++] = clear ? 0 : full;
  }
  return { width, height, channels: channels + 1, full, data: keyed };
}

export function decodePixels(file: InputFile): Pixels {
  const lead = file.bytes(0, 29);
  if (lead.length < 29 || !hasPngSignature(lead)) {
    fail('input', `${file.name} is not a PNG file: it does not begin as one.`);
  }
  checkPixelCount(file.name, lead.readUInt32BE(16), lead.readUInt32BE(20));
  if (file.size > MAX_FILE_BYTES) {
    fail('input', `${file.name} is over the limit for a PNG, ${formatBytes(MAX_FILE_BYTES)}.`);
  }
  // fast-png would misread these.
  if (lead[24]! < 8 && lead[28]) {
    fail(
      'input',
      `${file.name} is interlaced with under 8 bits a pixel. Save it without interlacing.`,
    );
  }
  const bytes = file.bytes(0, file.size);
  try {
    return unpack(decode(bytes, { checkCrc: true }));
  } catch (error) {
    return fail('input', `${file.name} is a damaged PNG file (${messageOf(error)}).`);
  }
}

import { convertIndexedToRgb, decode, type DecodedPng, hasPngSignature } from 'fast-png';
import { formatBytes, formatCount } from '../../shared/format';
import { fail, messageOf } from '../../shared/problem';
import { laneCount, lanesOf } from '../../shared/types/lanes';
import type { BufferOrImage } from './codec';
import type { InputFile } from './files';
import { describeBuffer } from './fit';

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

/** A PNG's channels by their number. L is grey. */
export const CHANNELS = ['', 'L', 'LA', 'RGB', 'RGBA'];

/** A pixel is a vector or a struct of up to 4 like scalars, a last axis of as many, or one scalar. */
export function pixelOf(buffer: BufferOrImage) {
  const { type, shape, image } = buffer;
  const lanes = laneCount(type) <= 4 ? lanesOf(type) : [];
  const scalar = lanes[0]?.scalar;
  if (!scalar || lanes.some((lane) => lane.scalar !== scalar)) {
    return fail('input', `A PNG has 1 to 4 channels of one type, but ${describeBuffer(buffer)}.`);
  }
  const onAxis = lanes.length === 1 && shape.length === 3 && shape[2]! <= 4 && !image;
  const channels = onAxis ? shape[2]! : lanes.length;
  const initials = lanes.map(({ name }) => name.charAt(0).toUpperCase()).join('');
  // An image's format, or a struct's fields, may name the channels in another order.
  const own = image?.order.replace('s', '') ?? initials;
  const usual = CHANNELS[channels]!;
  const sorted = (letters: string) => [...letters].sort().join();
  return {
    scalar,
    offsets: lanes.map(({ offset }) => offset),
    channels,
    order: sorted(own) === sorted(usual) ? own : usual,
    plane: onAxis ? shape.slice(0, 2) : shape,
  };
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

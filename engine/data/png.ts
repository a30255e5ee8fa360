import { encode } from 'fast-png';
import { fail } from '../../shared/problem';
import { formatScalar, isInteger, SCALARS } from '../../shared/types/scalars';
import type { Codec, Contents, BufferOrImage } from './codec';
import { lossOf, scalarWriterFor } from './convert';
import { checkShape, describeBuffer } from './fit';
import { checkPixelCount, decodePixels, type Pixels } from './png-pixels';

/** A PNG's channels by their number. L is grey. */
const CHANNELS = ['', 'L', 'LA', 'RGB', 'RGBA'];
const KINDS = ['', 'grey', 'grey and alpha', 'RGB', 'RGBA'];

/** A pixel is a vector, a last axis of 2 to 4 scalars, or else one scalar. */
function pixelOf(buffer: BufferOrImage) {
  const { type, shape } = buffer;
  const channelOrder = buffer.image?.order;
  if (!('scalar' in type) || (type.kind === 'vector' && type.width > 4)) {
    return fail('input', `A PNG has 1 to 4 channels of one type, but ${describeBuffer(buffer)}.`);
  }
  const lanes = type.kind === 'vector' ? type.width : 1;
  const onAxis = lanes === 1 && shape.length === 3 && shape[2]! <= 4 && !channelOrder;
  const channels = onAxis ? shape[2]! : lanes;
  const order =
    channels === 4 && channelOrder ? channelOrder.replace('s', '') : CHANNELS[channels]!;
  return { scalar: type.scalar, lanes, channels, order, plane: onAxis ? shape.slice(0, 2) : shape };
}

/** Grey fills the three colours, and a missing alpha is opaque. */
function samplerOf({ data, channels, full }: Pixels, letter: string): (pixel: number) => number {
  if (letter === 'A' && channels % 2) return () => full;
  const at = letter === 'A' ? channels - 1 : channels < 3 ? 0 : Math.max(0, 'RGB'.indexOf(letter));
  return (pixel) => data[pixel * channels + at]!;
}

/** What the pixels have that so few channels would lose. */
function describeLoss(channels: number, pixels: Pixels): string | undefined {
  const [r, g, b, a] = [...'RGBA'].map((letter) => samplerOf(pixels, letter));
  const colourLost = channels < 3 && pixels.channels >= 3;
  const alphaLost = channels % 2 === 1 && pixels.channels % 2 === 0;
  for (let i = 0; (colourLost || alphaLost) && i < pixels.width * pixels.height; i++) {
    if (colourLost && (r!(i) !== g!(i) || r!(i) !== b!(i))) return 'colour';
    if (alphaLost && a!(i) !== pixels.full) return 'transparency';
  }
  return undefined;
}

const read: Codec['read'] = (file, buffer, { normalize = true }) => {
  const pixels = decodePixels(file);
  const { width, height, full } = pixels;
  const text = `${file.name} holds ${height} × ${width} (height × width) ${KINDS[pixels.channels]} pixels`;
  const pixel = pixelOf(buffer);
  const { scalar, lanes } = pixel;
  // Scalars in a flat list or in rows take as many channels as there is room for.
  const room = buffer.length / (width * height);
  const channels = pixel.channels === 1 && room === pixels.channels ? room : pixel.channels;
  const order = channels === pixel.channels ? pixel.order : CHANNELS[channels]!;
  checkShape({ text, shape: [height, width, channels] }, buffer, lanes);
  const lost = describeLoss(channels, pixels);
  if (lost) {
    const advice = `That would lose their ${lost}: use ${scalar}4.`;
    fail('input', `${text}, but ${describeBuffer(buffer)}. ${advice}`);
  }
  const samplers = [...order].map((letter) => samplerOf(pixels, letter));
  const scale = normalize && !isInteger(scalar) ? full : 1;
  const store = scalarWriterFor(scalar, scale > 1);
  const { size } = SCALARS[scalar];

  return ({ first, count, view }) => {
    for (let i = 0, index = first * lanes; i < count; i++) {
      for (let lane = 0; lane < lanes; lane++, index++) {
        const value = samplers[index % channels]!(Math.floor(index / channels)) / scale;
        if (store(view, i * buffer.type.size + lane * size, value)) continue;
        const loss = isInteger(scalar) ? lossOf(scalar, value) : `${scalar} can't hold`;
        fail(
          'input',
          `${text}, and ${describeBuffer(buffer)}. One has the level ${value}, which ${loss}.`,
        );
      }
    }
  };
};

function eachValue(contents: Contents, visit: (value: number, index: number) => void): void {
  const { scalar, lanes } = pixelOf(contents);
  const { read, size } = SCALARS[scalar];
  let index = 0;
  for (const { view } of contents.chunks()) {
    for (let at = 0; at < view.byteLength; at += contents.type.size) {
      for (let lane = 0; lane < lanes; lane++) visit(Number(read(view, at + lane * size)), index++);
    }
  }
}

/** The depth that keeps the most, and the values that become black and white. */
function levelsOf(contents: Contents) {
  const { scalar } = pixelOf(contents);
  let [least, most, finite, bytes] = [Infinity, -Infinity, true, true];
  const slack = scalar === 'half' ? 0.07 : 1e-4;
  eachValue(contents, (value) => {
    if (!Number.isFinite(value)) return void (finite = false);
    [least, most] = [Math.min(least, value), Math.max(most, value)];
    bytes &&= Math.abs(value * 255 - Math.round(value * 255)) < slack;
  });
  const range = `from ${formatScalar(scalar, least)} to ${formatScalar(scalar, most)}`;
  if (isInteger(scalar)) {
    if (least < 0 || most > 65535) {
      fail(
        'input',
        `A PNG holds levels from 0 to 65535, but ${contents.name} runs ${range}. Save it as .npy.`,
      );
    }
    const full = most > 255 || scalar === 'ushort' ? 65535 : 255;
    return { full, black: 0, white: full, notes: [] };
  }
  const notes = finite ? [] : ['NaN became black, and infinities black or white.'];
  if (least >= 0 && most <= 1) {
    if (!bytes) notes.unshift('The values from 0 to 1 were rounded to 16 bits.');
    return { full: bytes ? 255 : 65535, black: 0, white: 1, notes };
  }
  notes.unshift(`The values run ${range}, and were scaled to black and white.`);
  return { full: 65535, black: least, white: most, notes };
}

export const png: Codec = {
  options: ['normalize'],
  read,

  describe(file) {
    const { width, height, channels, full } = decodePixels(file);
    // Devices have no three-channel images to speak of.
    const lanes = ['', '', '2', '4', '4'][channels]!;
    return { type: (full > 255 ? 'ushort' : 'uchar') + lanes, shape: [height, width] };
  },

  write(contents, write) {
    const { channels, order, plane } = pixelOf(contents);
    if (plane.length !== 2) {
      fail('input', `A PNG needs a shape of height × width, but ${describeBuffer(contents)}.`);
    }
    const [height, width] = plane as [number, number];
    checkPixelCount(contents.name, width, height);
    const { full, black, white, notes } = levelsOf(contents);
    const data = new (full > 255 ? Uint16Array : Uint8Array)(width * height * channels);
    const shifts = [...order].map((letter, i) => CHANNELS[channels]!.indexOf(letter) - i);
    eachValue(contents, (value, index) => {
      const level = Math.round(((value - black) / (white - black)) * full);
      data[index + shifts[index % channels]!] = Math.min(full, Math.max(0, level));
    });
    write(encode({ width, height, channels, data, depth: full > 255 ? 16 : 8 }));
    return notes.join(' ') || undefined;
  },
};

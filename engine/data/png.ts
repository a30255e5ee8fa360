import { SHOWN } from '../../shared/data/preview';
import { fail } from '../../shared/problem';
import { isInteger } from '../../shared/types/scalars';
import type { Codec } from './codec';
import { lossOf, scalarWriterFor } from './convert';
import { checkShape, describeBuffer, fits } from './fit';
import { CHANNELS, decodePixels, pixelOf, type Pixels } from './png-pixels';
import { writePng } from './png-writer';
import { optionFix, resizeFixes, type Reading } from './reading';

const KINDS = ['', 'grey', 'grey and alpha', 'RGB', 'RGBA'];

/** Grey fills the three colours, and a missing alpha is opaque. */
function samplerOf({ data, channels, full }: Pixels, letter: string): (pixel: number) => number {
  if (letter === 'A' && channels % 2) return () => full;
  const at = letter === 'A' ? channels - 1 : channels < 3 ? 0 : Math.max(0, 'RGB'.indexOf(letter));
  return (pixel) => data[pixel * channels + at]!;
}

/** What the pixels show, whatever channels they are stored with. */
function contentsOf(pixels: Pixels) {
  const [r, g, b, a] = [...'RGBA'].map((letter) => samplerOf(pixels, letter));
  const some = (test: (pixel: number) => boolean) => {
    for (let i = 0; i < pixels.width * pixels.height; i++) if (test(i)) return true;
    return false;
  };
  return {
    colour: pixels.channels >= 3 && some((i) => r!(i) !== g!(i) || r!(i) !== b!(i)),
    transparency: pixels.channels % 2 === 0 && some((i) => a!(i) !== pixels.full),
  };
}

/** The pixels with the job's "channels". Grey is the luma of ITU-R BT.601. */
function reduced(pixels: Pixels, wanted: Reading['channels']): Pixels {
  if (!wanted) return pixels;
  const [r, g, b, a] = [...'RGBA'].map((letter) => samplerOf(pixels, letter));
  const luma = (i: number) => Math.round(0.299 * r!(i) + 0.587 * g!(i) + 0.114 * b!(i));
  const samplers = { grey: [luma], rgb: [r!, g!, b!], rgba: [r!, g!, b!, a!] }[wanted];
  const channels = samplers.length;
  const data = new (pixels.full > 255 ? Uint16Array : Uint8Array)(
    pixels.width * pixels.height * channels,
  );
  for (let i = 0; i < data.length; i++) data[i] = samplers[i % channels]!(Math.floor(i / channels));
  return { ...pixels, channels, data };
}

const read: Codec['read'] = (file, buffer, reading) => {
  const { normalize = true } = reading;
  const pixels = reduced(decodePixels(file), reading.channels);
  const { width, height, full } = pixels;
  const text = `${file.name} ${reading.channels ? 'gives' : 'holds'} ${height} × ${width} (height × width) ${KINDS[pixels.channels]} pixels`;
  const pixel = pixelOf(buffer);
  const { scalar, offsets } = pixel;
  const lanes = offsets.length;
  // Scalars in a flat list or in rows take as many channels as there is room for.
  const room = buffer.length / (width * height);
  const channels = pixel.channels === 1 && room === pixels.channels ? room : pixel.channels;
  const order = channels === pixel.channels ? pixel.order : CHANNELS[channels]!;
  const asRgb = optionFix(reading, 'Read its colours without alpha', { channels: 'rgb' });
  const asRgba = optionFix(reading, 'Read it as RGBA', { channels: 'rgba' });
  const fixes = [asRgb, asRgba].filter(
    (_, i) => lanes === 1 && fits([height, width, 3 + i], buffer, 1),
  );
  const axis = pixel.plane.length < buffer.shape.length ? [channels] : [];
  if (!fixes.length) fixes.push(...resizeFixes(reading, buffer.name, [height, width, ...axis]));
  checkShape({ text, shape: [height, width, channels], fixes }, buffer, lanes);

  const { colour, transparency } = contentsOf(pixels);
  const lost =
    colour && channels < 3 ? 'colour' : transparency && channels % 2 ? 'transparency' : '';
  if (lost) {
    // Grey has no alpha, so a pair of grey and alpha becomes opaque.
    const loss = channels < 3 && colour && transparency ? 'colour and transparency' : lost;
    const wider = pixel.plane.length < buffer.shape.length ? 'a last axis of 4' : `${scalar}4`;
    const advice =
      `That would lose their ${loss}. Allow it with "channels": "${channels < 3 ? 'grey' : 'rgb'}", ` +
      `or use ${wider} in the job and in the kernel.`;
    const fixes = [
      channels < 3 ? optionFix(reading, 'Read it as grey', { channels: 'grey' }) : asRgb,
      ...(['rgb', 'rgba'] as const).flatMap((wanted) => {
        if (channels > 1 || buffer.image) return [];
        const title = `Read its ${wanted.toUpperCase()} channels`;
        const shape = [height, width, wanted.length];
        return resizeFixes(reading, buffer.name, shape, { title, options: { channels: wanted } });
      }),
    ];
    fail('input', `${text}, but ${describeBuffer(buffer)}. ${advice}`, { fixes });
  }
  const samplers = [...order].map((letter) => samplerOf(pixels, letter));
  const scale = normalize && !isInteger(scalar) ? full : 1;
  const store = scalarWriterFor(scalar, scale > 1);

  return ({ first, count, view }) => {
    for (let i = 0, index = first * lanes; i < count; i++) {
      for (let lane = 0; lane < lanes; lane++, index++) {
        const value = samplers[index % channels]!(Math.floor(index / channels)) / scale;
        if (store(view, i * buffer.type.size + offsets[lane]!, value)) continue;
        const loss = isInteger(scalar) ? lossOf(scalar, value) : `${scalar} can't hold`;
        const hints = [
          `Its levels run to ${full}, which ${full > 255 ? 'ushort' : 'uchar'} and float can hold.`,
        ];
        fail(
          'input',
          `${text}, and ${describeBuffer(buffer)}. One has the level ${value}, which ${loss}.`,
          { hints },
        );
      }
    }
  };
};

/** Every few pixels, so that the longer side fits a preview. */
function thumbnailOf(pixels: Pixels) {
  const step = Math.max(1, Math.max(pixels.width, pixels.height) / SHOWN.pixels);
  const [width, height] = [Math.ceil(pixels.width / step), Math.ceil(pixels.height / step)];
  const along = (at: number, size: number) => Math.min(size - 1, Math.floor(at * step));
  const samplers = [...'RGBA'].map((letter) => samplerOf(pixels, letter));
  const data = new Uint8Array(width * height * 4).map((_, i) => {
    const [x, y] = [(i >> 2) % width, Math.floor((i >> 2) / width)];
    const pixel = along(y, pixels.height) * pixels.width + along(x, pixels.width);
    return Math.round((samplers[i % 4]!(pixel) * 255) / pixels.full);
  });
  return { width, height, data };
}

export const png: Codec = {
  sample(file, reading) {
    const pixels = decodePixels(file);
    const { width, height, channels, full } = pixels;
    const holds = `${height} × ${width} (height × width) ${KINDS[channels]} pixels, ${full > 255 ? 16 : 8} bits a channel`;
    return { holds, thumbnail: thumbnailOf(reduced(pixels, reading.channels)) };
  },

  read,
  write: writePng,

  describe(file) {
    const pixels = decodePixels(file);
    const { width, height, channels, full } = pixels;
    // Devices have no three-channel images to speak of.
    const lanes = ['', '', '2', '4', '4'][channels]!;
    const type = (full > 255 ? 'ushort' : 'uchar') + lanes;
    return { type, shape: [height, width], picture: { channels, ...contentsOf(pixels) } };
  },
};

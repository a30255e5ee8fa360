import type { ColourMapName, QueryOf } from './queries';
import type { Plane } from './scan/raster';

/** Evenly spaced stops. Viridis and magma are matplotlib's, which are in the public domain. */
export const COLOUR_MAPS: Readonly<Record<ColourMapName, readonly string[]>> = {
  viridis: '#440154 #472d7b #3b528b #2c728e #21918c #28ae80 #5ec962 #addc30 #fde725'.split(' '),
  magma: '#000004 #1c1044 #4f127b #812581 #b5367a #e55064 #fb8761 #fec287 #fcfdbf'.split(' '),
  grey: ['#000000', '#ffffff'],
  diverging: ['#1b4f9e', '#74a9d8', '#eeeeee', '#ee9a6e', '#b0182b'],
};

/** For NaN and infinities. No colour map has it. */
export const FLAW_COLOUR = '#ff00ff';

/** Odd, so that zero is the very middle of a diverging map. */
const LEVELS = 511;

const channelsOf = (colour: string) =>
  [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));

/** Red, green and blue, at `share` of the way along a colour map. */
export function colourAt(stops: readonly string[], share: number): number[] {
  const place = share * (stops.length - 1);
  const [below, above] = [stops[Math.floor(place)]!, stops[Math.ceil(place)]!].map(channelsOf);
  return below!.map((channel, i) => Math.round(channel + (above![i]! - channel) * (place % 1)));
}

function tableOf(stops: readonly string[]): Uint8Array {
  const table = new Uint8Array(LEVELS * 4).fill(255);
  for (let i = 0; i < LEVELS; i++) table.set(colourAt(stops, i / (LEVELS - 1)), i * 4);
  return table;
}

type Style = Pick<QueryOf<'raster'>, 'range' | 'colours' | 'absolute'>;

/** RGBA pixels: of one plane through a colour map, or of a plane for each channel. */
export function paint(planes: readonly Plane[], { range, colours, absolute }: Style): Uint8Array {
  const { counts } = planes[0]!;
  const channels = new Uint8ClampedArray(counts.length * 4);
  const pixels = new Uint32Array(channels.buffer);
  const table = new Uint32Array(tableOf(COLOUR_MAPS[colours]).buffer);
  const [flaw] = new Uint32Array(Uint8Array.of(...channelsOf(FLAW_COLOUR), 255).buffer);
  const [least, most] = range;

  for (let pixel = 0; pixel < counts.length; pixel++) {
    if (!counts[pixel]) continue;
    channels[pixel * 4 + 3] = 255;
    for (let channel = 0; channel < planes.length; channel++) {
      const value = planes[channel]!.values[pixel]!;
      if (value - value !== 0) {
        pixels[pixel] = flaw!;
        break;
      }
      const share =
        most === least ? 0.5 : ((absolute ? Math.abs(value) : value) - least) / (most - least);
      if (planes.length > 1) channels[pixel * 4 + channel] = share * 255;
      else pixels[pixel] = table[(Math.max(0, Math.min(1, share)) * (LEVELS - 1) + 0.5) | 0]!;
    }
  }
  return new Uint8Array(channels.buffer);
}

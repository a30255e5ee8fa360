import { encode } from 'fast-png';
import { fail } from '../../shared/problem';
import { formatScalar, isInteger, SCALARS } from '../../shared/types/scalars';
import type { Codec, Contents } from './codec';
import { describeBuffer } from './fit';
import { CHANNELS, checkPixelCount, pixelOf } from './png-pixels';

function eachValue(contents: Contents, visit: (value: number, index: number) => void): void {
  const { scalar, offsets } = pixelOf(contents);
  const { read } = SCALARS[scalar];
  let index = 0;
  for (const { view } of contents.chunks()) {
    for (let at = 0; at < view.byteLength; at += contents.type.size) {
      for (const offset of offsets) visit(Number(read(view, at + offset)), index++);
    }
  }
}

/** The values that become the lowest level and the highest. */
type Scale = readonly [number, number];

interface Levels {
  readonly full: number;
  readonly colour: Scale;
  readonly alpha: Scale;
  readonly notes: readonly string[];
}

function survey(contents: Contents) {
  const { scalar, order, channels } = pixelOf(contents);
  const rangeOf = () => ({ least: Infinity, most: -Infinity });
  const found = { colour: rangeOf(), alpha: rangeOf(), finite: true, bytes: true };
  const ranges = [...order].map((letter) => (letter === 'A' ? found.alpha : found.colour));
  const slack = scalar === 'half' ? 0.07 : 1e-4;
  eachValue(contents, (value, index) => {
    if (!Number.isFinite(value)) return void (found.finite = false);
    const range = ranges[index % channels]!;
    range.least = Math.min(range.least, value);
    range.most = Math.max(range.most, value);
    const level = Math.round(value * 255);
    found.bytes &&= level ? Math.abs(value * 255 - level) < slack : !value;
  });
  const span = ({ least, most } = found.colour) =>
    `from ${formatScalar(scalar, least)} to ${formatScalar(scalar, most)}`;
  return { ...found, scalar, span };
}
type Survey = ReturnType<typeof survey>;

function integerLevels(name: string, { colour, alpha, scalar, span }: Survey): Levels {
  const all = {
    least: Math.min(colour.least, alpha.least),
    most: Math.max(colour.most, alpha.most),
  };
  if (all.least < 0 || all.most > 65535) {
    const message = `A PNG holds levels from 0 to 65535, but ${name} runs ${span(all)}. Save it as .npy.`;
    fail('input', message);
  }
  const full = all.most > 255 || scalar === 'ushort' ? 65535 : 255;
  const faint = alpha.most > 0 && alpha.most <= full / 255;
  const notes = faint
    ? [`Alpha is at most ${alpha.most} of ${full}, so the picture is nearly invisible.`]
    : [];
  return { full, colour: [0, full], alpha: [0, full], notes };
}

/** Alpha has a scale of its own, on which 1 is opaque however bright the colours are. */
function floatLevels({ colour, alpha, finite, bytes, scalar, span }: Survey): Levels {
  const { least, most } = colour;
  const notes = [];
  const inRange = least >= 0 && most <= 1;
  const values = alpha.least > alpha.most ? 'values' : 'colours';
  const scaled = !inRange && least < most;
  if (scaled) notes.push(`The ${values} run ${span()}, and were scaled to black and white.`);
  else if (!inRange)
    notes.push(
      `The ${values} are all ${formatScalar(scalar, least)}, and became ${least < 0 ? 'black' : 'white'}.`,
    );
  else if (!bytes) notes.push(`The ${values} from 0 to 1 were rounded to 16 bits.`);
  const opaque = Math.max(1, alpha.most);
  const alphaInRange = alpha.least >= 0 && opaque === 1;
  if (!alphaInRange) {
    notes.push(
      `The last channel is alpha. It runs ${span(alpha)}, where 0 or less became transparent and ${formatScalar(scalar, opaque)} opaque.`,
    );
  }
  if (!finite) notes.push('NaN became the lowest level, and infinities the lowest or the highest.');
  const full = inRange && alphaInRange && bytes ? 255 : 65535;
  return { full, colour: scaled ? [least, most] : [0, 1], alpha: [0, opaque], notes };
}

export const writePng: Codec['write'] = (contents, write) => {
  const { scalar, channels, order, plane } = pixelOf(contents);
  if (plane.length !== 2) {
    fail('input', `A PNG needs a shape of height × width, but ${describeBuffer(contents)}.`);
  }
  const [height, width] = plane as [number, number];
  checkPixelCount(contents.name, width, height);
  const found = survey(contents);
  const { full, colour, alpha, notes } = isInteger(scalar)
    ? integerLevels(contents.name, found)
    : floatLevels(found);
  const data = new (full > 255 ? Uint16Array : Uint8Array)(width * height * channels);
  const shifts = [...order].map((letter, i) => CHANNELS[channels]!.indexOf(letter) - i);
  const scales = [...order].map((letter) => (letter === 'A' ? alpha : colour));
  eachValue(contents, (value, index) => {
    const scale = scales[index % channels]!;
    // Halved, since the span of two doubles can overflow.
    const share = (value / 2 - scale[0] / 2) / (scale[1] / 2 - scale[0] / 2);
    data[index + shifts[index % channels]!] = Math.min(full, Math.max(0, Math.round(share * full)));
  });
  write(encode({ width, height, channels, data, depth: full > 255 ? 16 : 8 }));
  const unseen =
    found.alpha.most === 0
      ? ['Alpha, the last channel, is nowhere above 0, so the picture is invisible.']
      : [];
  return [...notes, ...unseen].join(' ') || undefined;
};

import { formatShape } from '../../../shared/format';
import { isFloating } from '../../clang/types';
import type { Finding } from '../../findings/model';
import { SAMPLER } from '../layout';
import type { Code, ImageAccess, Probe } from '../probe';
import { lanesIn } from '../program/layout';
import type { Reported, Subject } from '../subject';
import { deed, givenFor } from './names';
import { bitsOf, numberText } from './numbers';

/** The image's size along each of its coordinates, and whether the last picks one of an array. */
function extentsOf({ image: { text, type } }: ImageAccess) {
  const [, axes, array] = /image(\d)d(_array)?/.exec((type as { name: string }).name)!;
  const names = ['width', 'height', 'depth'].slice(0, Number(axes));
  const sizes = [...names, ...(array ? ['array_size'] : [])];
  return { sizes: sizes.map((name) => `get_image_${name}(${text})`), layered: !!array };
}

/** Where the pixel at integer coordinates lies in the image's elements, and its size, in bytes. */
export function pixelOf(access: ImageAccess): [offset: Code, bytes: Code] {
  const { sizes } = extentsOf(access);
  const lanes = lanesIn(access.coordinates.text, access.coordinates.type);
  const pixel = sizes.reduceRight(
    (above, size, axis) => `(${above} * ${size} + ${lanes[axis]})`,
    '0ul',
  );
  const bytes = `(${access.region}.bytes / ${sizes.join(' / ')})`;
  return [`${pixel} * ${bytes}`, bytes];
}

function describe(subject: Subject, access: ImageAccess, reported: Reported): Finding {
  const { node, mode, coordinates, sampler } = access;
  const [id, flags, ...lanes] = reported.values;
  const memory = subject.memoryOf(Number(id));
  const { name = memory?.name, shape = [] } = givenFor(memory, reported.launch) ?? {};
  const at = lanes.slice(0, extentsOf(access).sizes.length);
  const where = `the image ${name} at (${at.map((bits) => numberText(bits, coordinates.type)).join(', ')})`;
  const finding = (what: string, hint: string): Finding => ({
    kind: 'out-of-bounds',
    ...deed(subject, node, reported, `${mode}s ${where}, ${what}`),
    taints: true,
    hints: [hint],
  });
  const isNormalized = Number(flags) & SAMPLER.normalized;
  if (!isFloating(coordinates.type) && (isNormalized || Number(flags) & SAMPLER.linear)) {
    const flag = isNormalized ? 'CLK_NORMALIZED_COORDS_TRUE' : 'CLK_FILTER_LINEAR';
    return finding(
      `which is undefined: integer coordinates don't go with a sampler that has ${flag}`,
      'Give floating-point coordinates, or a sampler with CLK_NORMALIZED_COORDS_FALSE and CLK_FILTER_NEAREST.',
    );
  }
  const size = isNormalized
    ? 'the sampler takes 0 to 1'
    : `it is ${formatShape([...shape].reverse())}`;
  const clamp = sampler
    ? 'give the sampler CLK_ADDRESS_CLAMP_TO_EDGE'
    : 'read with a sampler that clamps';
  return finding(
    `which is outside: ${size}`,
    `Guard the coordinates${mode === 'read' ? `, or ${clamp}` : ''}.`,
  );
}

/** Whether the coordinates have a defined meaning. */
function isDefined(access: ImageAccess): Code {
  const { coordinates, sampler } = access;
  const { sizes, layered } = extentsOf(access);
  const lanes = lanesIn(coordinates.text, coordinates.type);
  const floating = isFloating(coordinates.type);
  // A sampler clamps the number of a layer, whatever it does with the rest.
  const inside = sizes.slice(0, sampler && layered ? -1 : undefined).map((size, axis) => {
    const lane = lanes[axis];
    if (!floating) return `(uint)${lane} < (uint)${size}`;
    return `${lane} >= 0 && ${lane} <= (${sampler} & ${SAMPLER.normalized} ? 1 : ${size})`;
  });
  if (!sampler) return inside.join(' && ');
  const fits = `(${sampler} & ${SAMPLER.addressing} || (${inside.join(' && ')}))`;
  return floating ? fits : `!(${sampler} & ${SAMPLER.normalized | SAMPLER.linear}) && ${fits}`;
}

/** Drops and reports an image's reads and writes at coordinates that are undefined. */
export const imageProbe = (subject: Subject): Probe => ({
  image(access) {
    const { coordinates, region, sampler = '0' } = access;
    const lanes = lanesIn(coordinates.text, coordinates.type).slice(0, 3);
    const key = subject.key((reported) => describe(subject, access, reported));
    const values = [
      `${region}.id`,
      sampler,
      ...lanes.map((lane) => bitsOf(lane, coordinates.type)),
    ];
    const reported = `({ ${subject.report(key, values)} false; })`;
    return { guard: `!clwb->off && ((${isDefined(access)}) || ${reported})` };
  },
});

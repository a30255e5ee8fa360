import { integerOf } from '../../clang/constant';
import { argumentsOf, bare, calleeOf, initialValueOf, type Node } from '../../clang/tree';
import { isFloating } from '../../clang/types';
import { allNodes, isDead } from '../code';
import type { Finding, Subject } from '../finding';

/** As Clang's header has them. */
const [NORMALIZED, ADDRESSING, REPEAT, LINEAR] = [0x1, 0xe, 0x6, 0x20];

/** Nothing for a sampler that the host gives. */
function modeOf(sampler: Node): number | undefined {
  const { target, type } = bare(sampler);
  const given = target && type?.kind === 'other' ? initialValueOf(target) : sampler;
  const value = given && integerOf(bare(given));
  return value === undefined ? undefined : Number(value);
}

function faultOf(name: string, mode: number, coordinates: Node) {
  const [normalized, linear] = [mode & NORMALIZED, mode & LINEAR];
  const repeats = (mode & ADDRESSING) >= REPEAT;
  if (!isFloating(coordinates.type) && (normalized || linear || repeats)) {
    const has = [normalized && 'normalised', linear && 'linear', repeats && 'repeating'];
    return {
      message: `${name} is given integer coordinates with a sampler that is ${new Intl.ListFormat('en').format(has.flatMap((word) => word || []))}. The result is undefined.`,
      hints: [
        'To read one pixel, use a sampler with CLK_NORMALIZED_COORDS_FALSE, CLK_FILTER_NEAREST and no repeat.',
        `To use this sampler, give float coordinates${normalized ? ' from 0 to 1' : ''}. The centre of a pixel is half a pixel past its index.`,
      ],
    };
  }
  if (linear && /i$/.test(name)) {
    return {
      message: `${name} is given a linear sampler, which is undefined for integer pixels.`,
      hints: [
        'Use CLK_FILTER_NEAREST, or read_imagef on an image of floats or normalised integers.',
      ],
    };
  }
  if (!repeats || normalized) return undefined;
  return {
    message: `${name} is given a repeating sampler whose coordinates are not normalised, which is undefined.`,
    hints: ['Use CLK_NORMALIZED_COORDS_TRUE with coordinates from 0 to 1, or a mode that clamps.'],
  };
}

export const sampler = ({ analysis }: Subject): Finding[] =>
  allNodes(analysis).flatMap((call) => {
    const name = calleeOf(call) ?? '';
    const [, given, coordinates] = /^read_image(?:f|h|u?i)$/.test(name) ? argumentsOf(call) : [];
    const isSampler = given?.type?.kind === 'other' && given.type.name === 'sampler_t';
    const mode = isSampler && coordinates && !isDead(call) ? modeOf(given) : undefined;
    const fault = mode !== undefined && faultOf(name, mode, coordinates!);
    if (!fault) return [];
    const { target } = bare(given!);
    const related = target && [{ at: target, message: `the sampler '${target.name}'` }];
    return { at: call, ...fault, related };
  });

import { evaluate, type Scope } from '../../../shared/expression/compile';
import type { Init } from '../../../shared/job/schema';
import { fail } from '../../../shared/problem';
import { lanesOf } from '../../../shared/types/lanes';
import { isInteger, SCALARS } from '../../../shared/types/scalars';
import type { Producer } from '../../data/chunks';
import { checkScalar } from '../../types/encode';
import type { DeclaredBuffer } from './buffer';

/** MurmurHash3's finaliser: a bijection on 32 bits in which every bit stirs every other. */
export function mix(x: number): number {
  x = Math.imul(x ^ (x >>> 16), 0x85ebca6b);
  x = Math.imul(x ^ (x >>> 13), 0xc2b2ae35);
  return x ^ (x >>> 16);
}

const hashOf = (text: string): number =>
  [...text].reduce((hash, letter) => mix(hash + letter.codePointAt(0)!), 1);

/**
 * Each number is a hash of the seed and its position, so it is the same on every machine and in any
 * order of chunks. Saved jobs rely on these very numbers: they must never change.
 */
export function randomContents(
  { name, type }: DeclaredBuffer,
  { random, seed }: Init,
  scope: Scope,
): Producer {
  const [low, high] = random!.map((bound) => evaluate(bound, scope)) as [number, number];
  if (!(low < high && Number.isFinite(high - low))) {
    fail(
      'input',
      `Random numbers from ${low} up to ${high}: the first must be less than the second.`,
    );
  }
  // Without a seed the name serves, so that two such buffers differ.
  const key = hashOf(seed === undefined ? name : String(evaluate(seed, scope)));

  const lanes = lanesOf(type).map(({ offset, scalar }, lane) => {
    const whole = isInteger(scalar);
    const [from, to] = whole ? [Math.ceil(low), Math.ceil(high)] : [low, high];
    if (whole) {
      if (from === to) fail('input', `No whole number lies from ${low} up to ${high}.`);
      checkScalar(scalar, BigInt(from));
      checkScalar(scalar, BigInt(to) - 1n);
    }
    return { ...SCALARS[scalar], offset, whole, from, span: to - from, key: mix(key + lane) };
  });

  return ({ first, count, view }) => {
    for (const { offset, read, write, whole, from, span, key } of lanes) {
      for (let i = 0, at = offset; i < count; i++, at += type.size) {
        const unit = (mix(mix(first + i) ^ key) >>> 0) / 2 ** 32;
        write(view, at, from + (whole ? Math.floor(unit * span) : unit * span));
        // Rounding to the type can reach the upper bound, which is not in the range.
        if (read(view, at) >= high) write(view, at, from);
      }
    }
  };
}

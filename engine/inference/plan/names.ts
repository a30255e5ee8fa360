import { CONSTANTS, FUNCTIONS } from '../../../shared/expression/functions';
import { freeName } from '../../../shared/job/infer';
import { takesMemory } from '../../../shared/kernel';
import type { Draft } from './draft';
import type { Size } from './size';
import { Slot } from './slots';

const BY_ROLE: Record<string, string> = { width: 'W', height: 'H', depth: 'D' };
/** What an expression for a buffer's contents has in scope. */
const RESERVED = ['i', 'lane'];

const letterOf = (size: Size) =>
  size instanceof Slot && /^[mnk]$/i.test(size.label) ? size.label.toUpperCase() : undefined;

/** The axes are N, or W, H and D, and a product has M, N and K. Other sizes keep their arguments' names. */
function wanted(draft: Draft, size: Size): string {
  const { product, spanning, axes } = draft;
  if (product?.includes(size)) return 'MNK'[product.indexOf(size)]!;
  if (!spanning.includes(size)) return size.name;
  if (spanning.length === 1) return 'N';
  if (spanning.length === axes.length) return 'WHD'[spanning.indexOf(size)]!;
  return (size instanceof Slot && BY_ROLE[size.role ?? '']) || size.name;
}

/** Gives the sizes that become params their names in the job. */
export function nameSizes(draft: Draft): void {
  const buffers = draft.subject.kernel.args.filter(takesMemory).map(({ name }) => name);
  const taken = new Set([...buffers, ...RESERVED, ...FUNCTIONS.keys(), ...CONSTANTS.keys()]);
  const sizes = draft.sizes.filter(({ definition }) => !definition);
  const names = new Map(sizes.map((size) => [size, letterOf(size) ?? wanted(draft, size)]));
  for (const size of sizes.sort((a, b) => Number(!letterOf(a)) - Number(!letterOf(b)))) {
    const name = names.get(size)!;
    const spare = draft.product?.includes(size)
      ? [...'MNK'].find((letter) => !taken.has(letter))
      : size.name;
    size.name = freeName(taken.has(name) ? (spare ?? name) : name, (candidate) =>
      taken.has(candidate),
    );
    taken.add(size.name);
  }
}

import type { KernelInfo } from '../../kernel';
import type { ClType } from '../../types/model';
import type { Footprint } from './footprint';
import { holdsSize, type Role, roleOf } from './roles';

/** The space that a kernel works over, in terms of params. */
export interface Grid {
  /** The param that gives the length of each axis, x first. */
  readonly axes: readonly string[];
  /** Differs from `axes` where a launch in one dimension covers a picture. */
  readonly global: readonly string[];
  sizeOf(role: Role): string | number;
  /** The size that the kernel compares this argument with a global id for. */
  limitOf(argument: string): string | undefined;
}

export const productOf = (factors: readonly string[]): string => factors.join(' * ');

export function gridOf(
  kernel: KernelInfo,
  { dimensions, limits }: Footprint,
  name: (param: string) => string,
): Grid {
  // The fields of a struct of settings count as arguments.
  const integers = kernel.args
    .flatMap(({ name, kind, layout, access }): { name: string; type?: ClType }[] => {
      if (layout?.kind !== 'struct') return kind === 'value' ? [{ name, type: layout }] : [];
      const fields = kind === 'value' || access === 'read' ? layout.fields : [];
      return fields.map((field) => ({ name: `${name}.${field.name}`, type: field.type }));
    })
    .filter(({ type }) => holdsSize(type));
  const named = (role: Role) => integers.filter((arg) => roleOf(arg.name) === role);
  const sides = [...named('width'), ...named('height')];

  const flatPicture =
    dimensions === 1 &&
    named('width').length > 0 &&
    named('height').length > 0 &&
    !sides.some((arg) => limits.has(arg.name));
  // With one size, it does not matter which side of which matrix an argument means.
  const square =
    named('side').length > 0 ||
    [...limits.values()].some((axes) => axes.size > 1) ||
    (named('count').length > 0 && sides.length === 0) ||
    new Set(sides.map((arg) => roleOf(arg.name))).size < sides.length;
  const params = flatPicture ? ['W', 'H'] : ['W', 'H', 'D'].slice(0, dimensions);
  const axes = params.map((param) => name(square || params.length === 1 ? 'N' : param));
  const global = flatPicture ? [productOf(axes)] : axes;

  const [x, y = x, z = x] = axes as [string, string?, string?];
  const sizes = {
    width: x,
    height: y,
    depth: z,
    side: x,
    count: square && !flatPicture ? x : productOf(axes),
    stride: axes.length > 1 ? x : 1,
  };
  return {
    axes,
    global,
    sizeOf: (role) => sizes[role],
    limitOf(argument) {
      const [axis] = limits.get(argument) ?? [];
      const role = roleOf(argument);
      // An index made of several ids is compared with the count of them all.
      if (axis === undefined || typeof role === 'number') return undefined;
      return role === 'count' || role === 'stride' ? undefined : global[axis];
    },
  };
}

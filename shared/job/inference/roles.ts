import type { ClType } from '../../types/model';
import { isInteger } from '../../types/scalars';
import type { Numeric, Value } from '../schema';

/** What an integer measures. `side` is one side of a matrix, with no telling which. */
export type Role = 'width' | 'height' | 'depth' | 'side' | 'count' | 'stride';

// Names are matched as lower-case words joined by _, and the first match counts.
const INTEGERS: readonly (readonly [RegExp, Role | number])[] = [
  [/(filter|mask|kernel|window|stencil)_?(width|height|size|len|length|dim|w|h)$|^k_?size$/, 3],
  [/radius|halo|^r$/, 1],
  [/offset|start|begin|first|^base|shift/, 0],
  [/bins|buckets/, 256],
  [/channels|components|^bpp$/, 4],
  [/iter|steps|passes|rounds|samples|repeat|per_(item|thread|work)/, 16],
  [/pitch|^ld[a-z]?$|row_(stride|len|size)/, 'width'],
  [/stride/, 'stride'],
  [/width|cols$|columns$|(^|_)w$|^(n|dim|size)_?x$|^x_?(dim|size)$/, 'width'],
  [/height|rows$|(^|_)h$|^(n|dim|size)_?y$|^y_?(dim|size)$/, 'height'],
  [/depth|slices$|^d$|^(n|dim|size)_?z$|^z_?(dim|size)$/, 'depth'],
  [/^[mk]$|^n[ijklm]$|^[mnk]?_?dim$|^order$|^[wh]_[abc]$/, 'side'],
  [/^n($|_|um)|count|size$|len$|length$|elem|total|^n[a-z]{3,}s$/, 'count'],
];

const REALS: readonly (readonly [RegExp, number])[] = [
  [/^(dt|h|lr)$|delta|step|rate|eps|soft|^d[xyz]$/, 0.01],
  [/thresh|beta|bias|weight|^t$/, 0.5],
  [/min|low|offset/, 0],
  [/^a$|alpha|scale|factor|gain/, 2],
];

function lookUp<T>(table: readonly (readonly [RegExp, T])[], name: string): T | undefined {
  const words = name
    .replace(/.*\./, '')
    .replace(/([a-z])([A-Z])/g, '$1_$2')
    .toLowerCase();
  return table.find(([pattern]) => pattern.test(words))?.[1];
}

/** What the name of an integer says of it: a role, or a fitting value. */
export const roleOf = (name: string): Role | number | undefined => lookUp(INTEGERS, name);

/** Whether a type holds the sizes that a launch is given. */
export const holdsSize = (type?: ClType): boolean =>
  type?.kind === 'scalar' && isInteger(type.scalar) && type.size >= 4 && !type.constants;

/** A longer array is given one number, which stands for all that it holds. */
const MAX_LISTED = 16;

const AXES: readonly Role[] = ['width', 'height', 'depth'];

/** A value for an argument or a field that will do no harm. `sizeOf` ties a role to the params. */
export function defaultValue(name: string, type: ClType, sizeOf: (role: Role) => Numeric): Value {
  if (type.kind === 'struct') {
    return Object.fromEntries(
      type.fields.map((f) => [f.name, defaultValue(f.name, f.type, sizeOf)]),
    );
  }
  if (type.kind === 'array') {
    if (type.length > MAX_LISTED) return 1;
    return Array.from({ length: type.length }, () => defaultValue(name, type.element, sizeOf));
  }
  if (type.kind === 'scalar' && type.constants) return Object.keys(type.constants)[0]!;
  const role = isInteger(type.scalar) ? roleOf(name) : lookUp(REALS, name);
  const wide = type.size / (type.kind === 'vector' ? type.width : 1) >= 4;
  const lane = (as: Role | number = 1) => {
    if (typeof as === 'number') return wide ? as : Math.min(as, 127);
    return wide ? sizeOf(as) : 1;
  };
  if (type.kind === 'scalar') return lane(role);
  const sized = isInteger(type.scalar) && /dim|size|shape|extent|resolution/i.test(name);
  return Array.from({ length: type.width }, (_, axis) => lane(sized ? AXES[axis] : role));
}

/** Integers stay small, since a kernel may well use them as indices. */
export function randomRange(type?: ClType): [number, number] {
  if (!type || !('scalar' in type) || !isInteger(type.scalar)) return [0, 1];
  if (type.kind === 'scalar' && type.constants) {
    const values = Object.values(type.constants);
    const least = Math.min(...values);
    let end = least + 1;
    while (values.includes(end)) end++;
    return [least, end];
  }
  return [0, type.scalar === 'uchar' ? 256 : 16];
}

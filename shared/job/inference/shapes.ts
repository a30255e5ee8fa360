import type { Numeric } from '../schema';
import { type Grid, productOf } from './grid';

/** How many elements of a buffer a launch reaches. */
export interface Reach {
  readonly elements: number;
  /** Every access was followed, so a smaller buffer than usual is safe. */
  readonly certain: boolean;
  /** It stays the same when the launch grows. */
  readonly fixed: boolean;
}

const TABLE_LENGTH = 256;

/** A shape that holds what the kernel reaches, and follows the params as they change. */
export function shapeFor(
  { elements, certain, fixed }: Reach,
  grid: Grid,
  local: readonly Numeric[] | undefined,
  count: (shape: readonly Numeric[]) => number,
): Numeric[] {
  const base = [...grid.axes].reverse();
  const usual = count(base);
  if (certain && elements < usual) {
    if (fixed) return [elements === 1 ? 1 : Math.max(elements, TABLE_LENGTH)];
    const groups = local && grid.global.map((size, i) => `${size} / ${local[i]}`).reverse();
    if (groups && count(groups) === elements) return groups;
  }
  if (elements <= usual) return base;

  const [outer, ...inner] = base as [string, ...string[]];
  const halo = Math.ceil((elements - usual) / count(inner));
  if (halo <= count([outer]) / 4) return [`${outer} + ${halo}`, ...inner];
  const factor = Math.ceil(elements / usual);
  const side = grid.axes[0]!;
  return [...base, factor === count([side]) ? side : factor];
}

/** The elements of a `__local` argument, as a multiple of the work-group. */
export function localElements(
  { elements, certain }: Reach,
  local: readonly Numeric[],
  items: number,
  room: number,
): Numeric {
  const group = local.filter((side) => side !== 1).map(String);
  const wanted = Math.max(Math.ceil(elements / items), certain ? 1 : 4);
  const factor = Math.max(1, Math.min(wanted, Math.floor(room / items)));
  const text = productOf(factor > 1 || !group.length ? [String(factor), ...group] : group);
  return Number(text) || text;
}

/** Gives the free sizes their values: as large as is usual, and as small as need be. */
import { elementOf } from '../../../shared/job/inference/draft';
import { MAX_IMAGE_SIDE } from '../../../shared/job/inference/images';
import type { Polynomial } from '../algebra/polynomial';
import { productOf, type Footprint } from '../footprint/footprint';
import { rangeOf } from '../walk/layout';
import type { Draft } from './draft';
import { outerAccesses } from './levels';
import { current, sizesIn, type Size } from './size';

/** The usual length of an axis, by the number of sizes that the launch spans. */
const SPANS = [65536, 256, 32, 16];
const INNER = [64, 32, 16];
const PRINTED = 16;
const LEAST = 4;
const MOST_BYTES = 32 * 2 ** 20;

/** Work-items times the passes of their loops. */
export const WORK = { device: 2 ** 23, simulator: 2 ** 16, rehearsal: 2 ** 13 };

interface Limit {
  readonly amount: Polynomial;
  readonly most: number;
  /** Beyond it the launch is wrong, and not just slow. */
  readonly hard?: boolean;
}

const gcd = (a: number, b: number): number => (b ? gcd(b, a % b) : a);

/** Notes what each free size must be a multiple of, for whole work-groups and whole tiles. */
export function noteGranules(draft: Draft, { loops }: Footprint): void {
  const counts = draft.axes.map(({ extent, local }) => extent.now.over(local?.now ?? 1)!);
  for (const part of [
    ...counts,
    ...loops.flatMap(({ passes }) => (passes ? current(passes) : [])),
  ].flatMap(({ parts }) => parts)) {
    const free = sizesIn(part).filter((size) => size.free);
    const share = part.over(productOf(free.map(({ now }) => now)));
    const [size] = free;
    if (!size || !share || sizesIn(share).some((other) => other.free)) continue;
    let granule = 1;
    while (granule < 2 ** 14 && !Number.isInteger(share.times(granule).value)) granule++;
    size.granule *= granule / gcd(size.granule, granule);
  }
}

const rounded = ({ granule }: Size, value: number) => Math.ceil(value / granule) * granule;

export function giveUsualValues(draft: Draft): void {
  const { spanning, axes, product, subject } = draft;
  // All that a kernel with no buffer can show is printf, often a line a work-item.
  const printsOnly = subject.kernel.args.every(({ kind }) => kind === 'value');
  const span = printsOnly
    ? PRINTED
    : (SPANS[Math.max(spanning.length, axes.length) - 1] ?? SPANS.at(-1)!);
  for (const size of spanning)
    size.value = rounded(
      size,
      Math.max(size === product?.[0] ? span / 2 : span, printsOnly ? 1 : 2 * size.granule),
    );
  draft.sizes
    .filter((size) => size.free && !spanning.includes(size))
    .forEach((size, i) => (size.value = rounded(size, INNER[i] ?? INNER.at(-1)!)));
}

function limitsOn(draft: Draft, footprint: Footprint, work: number): Limit[] {
  const { kernel, device } = draft.subject;
  const { global, sides } = draft.launch;
  const items = productOf(global);
  const limits: Limit[] = [{ amount: items.times(footprint.work), most: work }];
  const ends = (name: string) => footprint.accessesOf(name).flatMap(({ end }) => end ?? []);
  const sharing = (space: string) =>
    kernel.args.filter(({ addressSpace }) => addressSpace === space).length;
  for (const arg of kernel.args) {
    const { name, kind, addressSpace } = arg;
    const room = {
      local: device.localMemory - kernel.localMemory,
      constant: device.constantMemory,
    }[addressSpace as string];
    const most = room
      ? room / sharing(addressSpace)
      : Math.min(MOST_BYTES, device.maxAllocation, 256 * work);
    const amounts =
      ends(name).length || kind !== 'buffer' ? ends(name) : [items.times(elementOf(arg).size)];
    limits.push(...amounts.map((amount) => ({ amount, most, hard: !!room })));
    if (kind === 'image')
      limits.push(
        ...sides!.map((amount) => ({ amount, most: sides!.length > 1 ? MAX_IMAGE_SIDE : 256 })),
      );
  }
  for (const { memory, end } of footprint.accesses)
    if (memory.bytes && end) limits.push({ amount: end, most: memory.bytes, hard: true });
  for (const { memory, end } of outerAccesses(footprint))
    if (memory.name.includes('#') && end) limits.push({ amount: end, most: MAX_IMAGE_SIDE });
  for (const { now, scalar } of draft.slots)
    limits.push({ amount: now, most: rangeOf(scalar)[1], hard: true });
  return limits.filter(({ amount, most }) => amount.value! > most);
}

/** Halves the largest of the sizes that an amount depends on, until it is within its limit. */
function shrink(draft: Draft, { amount, most, hard }: Limit): void {
  const { spanning } = draft;
  const sizes = sizesIn(amount).filter(
    (size) => size.free || (hard && draft.slots.some((slot) => slot === size)),
  );
  const before = sizes.map(({ value }) => value);
  const least = (size: Size) =>
    hard ? 1 : Math.max(LEAST, size.granule * (spanning.includes(size) ? 2 : 1));
  const halved = (size: Size) => rounded(size, Math.max(size.value >> 1, least(size)));
  while (current(amount).value! > most) {
    const able = sizes.filter((size) => halved(size) < size.value);
    // What no size can cure is not a matter of size.
    if (!able.length)
      return hard ? sizes.forEach((size, i) => (size.value = before[i]!)) : undefined;
    const largest = Math.max(...able.map(({ value }) => value));
    for (const size of able)
      if (size.value >= largest / (draft.product ? 4 : 1)) size.value = halved(size);
  }
}

export async function fit(draft: Draft, work: number): Promise<Footprint> {
  giveUsualValues(draft);
  const values = () => draft.sizes.map(({ value }) => value).join();
  for (let round = 0; ; round++) {
    const footprint = await draft.trace();
    const before = values();
    if (round < 2) for (const limit of limitsOn(draft, footprint, work)) shrink(draft, limit);
    if (values() === before) return footprint;
  }
}

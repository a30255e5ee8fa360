import type { ListedDevice } from '../device/model';
import { formatCount, plural } from '../format';
import type { Mismatch } from '../problem';
import { TOLERANCES, type Tolerance } from '../results/comparison';
import type { BufferComparison, DeviceOutcome } from './model';

/** Its name, with what tells it from a namesake. */
export const deviceLabel = ({
  name,
  ordinal,
  host,
}: Pick<ListedDevice, 'name' | 'ordinal' | 'host'>): string =>
  `${name}${ordinal ? ` #${ordinal + 1}` : ''}${host ? ` on ${host}` : ''}`;

export const SIMULATOR_SPEED = 'often hundreds or thousands of times slower than a CPU';

export const ulpText = ({ worst: { ulp } }: Mismatch): string =>
  `${typeof ulp === 'number' ? formatCount(ulp) : ulp} ULP`;

/** `out[3, 17].x` */
export const elementText = ({
  buffer,
  position,
  lane,
}: Pick<Mismatch, 'buffer' | 'position' | 'lane'>): string =>
  `${buffer}[${position.join(', ')}]${lane ? `.${lane}` : ''}`;

export function toleranceText(tolerance: Tolerance): string {
  const limits = TOLERANCES.filter((key) => tolerance[key]);
  return limits.map((key) => `${key} ${tolerance[key]}`).join(', ') || 'exact';
}

/** `3 of 1,024 differ, by up to 2 ULP` */
export function verdictText({ verdict, difference, length }: BufferComparison): string {
  if (!difference) return verdict === 'identical' ? 'Identical' : 'Laid out differently';
  return `${formatCount(difference.count)} of ${formatCount(length)} differ, by up to ${ulpText(difference)}`;
}

/** The worst of a device's buffers. */
export function outcomeOf({ role, buffers }: DeviceOutcome) {
  if (role !== 'compared') return role;
  const has = (verdict: string) => buffers.some((buffer) => buffer.verdict === verdict);
  return (['different', 'close'] as const).find(has) ?? 'identical';
}

function toleranceNote({ beyond, tolerance }: BufferComparison): string {
  const limit = toleranceText(tolerance);
  if (limit === 'exact') return '';
  if (!beyond) return ` All are within the tolerance (${limit}).`;
  const are = beyond.count === 1 ? 'is' : 'are';
  return ` ${formatCount(beyond.count)} ${are} outside the tolerance (${limit}).`;
}

export function differenceMessage(buffer: BufferComparison, reference: string): string {
  const { name, length, difference, beyond } = buffer;
  if (!difference) {
    return `${name} is laid out differently than on ${reference}, so it can't be compared.`;
  }
  const first = beyond ?? difference;
  return (
    `${name} differs from ${reference} in ${formatCount(difference.count)} of ${plural(length, 'element')}, by up to ${ulpText(difference)}.` +
    `${toleranceNote(buffer)} The first is ${elementText(first)}: ${first.actual} against ${first.expected}.`
  );
}

/** A time against the reference's: `2.50× slower`. */
export function ratioText(ns: number, referenceNs: number): string {
  if (!ns || !referenceNs || ns === referenceNs) return '–';
  const ratio = Math.max(ns / referenceNs, referenceNs / ns);
  const digits = ratio < 99.95 ? ratio.toPrecision(3) : formatCount(Number(ratio.toPrecision(3)));
  return `${digits}× ${ns > referenceNs ? 'slower' : 'faster'}`;
}

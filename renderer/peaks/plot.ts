import { formatNumber } from '../../shared/format';
import type { Placement, Roofs } from '../../shared/peaks/roofline';
import type { Axis } from '../ui/chart/axis';

/** In FLOP/B and FLOP/s. */
export interface Spot {
  readonly x: number;
  readonly y: number;
}

/** `undefined` for a kernel that lacks either count. */
export const spotOf = ({ intensity, flops = 0, ns }: Placement): Spot | undefined =>
  intensity ? { x: intensity, y: (flops / ns) * 1e9 } : undefined;

const PREFIXES = ['', 'k', 'M', 'G', 'T', 'P'];

function tickLabel(value: number): string {
  const power = Math.max(
    0,
    Math.min(PREFIXES.length - 1, Math.floor(Math.log10(value) / 3 + 1e-9)),
  );
  return `${formatNumber(value / 1000 ** power)} ${PREFIXES[power]}`.trim();
}

/** Holds every ridge and every kernel, with room around them. There must be a roof. */
export function rooflineAxes(
  roofs: readonly Roofs[],
  spots: readonly Spot[],
): { x: Axis; y: Axis } {
  const from = Math.min(...roofs.map(({ ridge }) => ridge / 30), ...spots.map(({ x }) => x / 4));
  const to = Math.max(...roofs.map(({ ridge }) => ridge * 20), ...spots.map(({ x }) => x * 4));
  const rates = [
    ...roofs.flatMap((roof) => [from * roof.bytesPerSecond, roof.flopsPerSecond]),
    ...spots.map(({ y }) => y),
  ];
  const [least, most] = [Math.min(...rates), Math.max(...rates)];
  const margin = (most / least) ** 0.14;
  return {
    x: { from, to, log: true, title: 'Arithmetic intensity, FLOP/B' },
    y: { from: least / margin, to: most * margin, log: true, title: 'FLOP/s', format: tickLabel },
  };
}

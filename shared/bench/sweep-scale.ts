/** Values over a smaller factor than this are as well apart on a linear axis. */
const LEAST_SPAN = 8;

/** The widest gap between neighbours, as a share of the axis. */
function widestGap(places: readonly number[]): number {
  const gaps = places.slice(1).map((place, i) => place - places[i]!);
  return Math.max(...gaps) / (places.at(-1)! - places[0]!);
}

export const arePositive = (values: readonly number[]): boolean =>
  values.every((value) => value > 0);

/**
 * Whether a sweep is drawn on logarithmic axes. It is both axes or neither, as only then does
 * proportional growth make a straight line: both, where that spreads the param's values more evenly.
 */
export function suitsLogAxes(params: readonly number[], measured: readonly number[]): boolean {
  const values = [...new Set(params)].sort((a, b) => a - b);
  if (values.length < 3 || !arePositive([...values, ...measured])) return false;
  if (values.at(-1)! / values[0]! < LEAST_SPAN) return false;
  return widestGap(values.map(Math.log)) < widestGap(values);
}

/** The ends of a logarithmic axis. It spans a factor of ten at least, so that noise does not look like a trend. */
export function logRange(values: readonly number[]): { from: number; to: number } {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const margin = Math.max((most / least) ** 0.06, Math.sqrt((10 * least) / most));
  return { from: least / margin, to: most * margin };
}

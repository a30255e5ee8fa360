/** The values from one end of an axis to the other. */
export interface Axis {
  readonly from: number;
  readonly to: number;
  /** Both ends must then be above zero. */
  readonly log?: boolean;
  /** Ticks only at whole numbers. */
  readonly whole?: boolean;
  readonly title?: string;
  /** In place of plain numbers, as for durations. */
  readonly format?: (value: number) => string;
}

export interface Tick {
  readonly value: number;
  readonly label: string;
}

/** Between an axis's values and pixels. */
export interface Scale {
  pixelOf(value: number): number;
  valueAt(pixel: number): number;
}

const same = (value: number) => value;

export function scaleOf({ from, to, log }: Axis, start: number, end: number): Scale {
  const [forth, back] = log ? [Math.log, Math.exp] : [same, same];
  const [low, span] = [forth(from), forth(to) - forth(from)];
  return {
    pixelOf: (value) => start + ((forth(value) - low) / span) * (end - start),
    valueAt: (pixel) => back(low + ((pixel - start) / (end - start)) * span),
  };
}

/** From `least` to `most` and `share` more at each end. It has some length even if they are equal. */
export function around(least: number, most: number, share = 0.05): Axis {
  if (!(least <= most)) return { from: 0, to: 1 };
  const margin = least < most ? most * share - least * share : Math.abs(most) / 10 || 1;
  return { from: least - margin, to: most + margin };
}

/** The least of 0.1, 0.2, 0.5, 1, 2... that is at least `least`. */
export function roundStep(least: number): number {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find((step) => step * power >= least) ?? 10);
}

const SUFFIXES = ['', 'k', 'M', 'G'];

/** With just the digits that tell it from its neighbours, `step` away. */
function labelOf(value: number, step: number, largest: number, whole?: boolean): string {
  if (!value) return '0';
  const stepPower = Math.floor(Math.log10(step) + 1e-9);
  const unit = Math.floor((stepPower + 1) / 3);
  if (whole && largest >= 1e4 && unit > 0 && SUFFIXES[unit])
    return `${Number((value / 1000 ** unit).toFixed(1))}${SUFFIXES[unit]}`;
  const digits = Math.min(17, Math.floor(Math.log10(Math.abs(value)) + 1e-9) - stepPower + 1);
  if (largest < 1e-3 || (largest >= 1e6 && (stepPower > 3 || largest >= 1e15)))
    return Number(value.toPrecision(digits)).toExponential().replace('+', '');
  return value.toFixed(Math.max(0, -stepPower));
}

/** At most about `most` ticks, at round values. */
export function ticksOf({ from, to, log, whole, format }: Axis, most: number): Tick[] {
  const [low, high] = log ? [Math.log10(from), Math.log10(to)] : [from, to];
  if (log && Math.floor(high) - Math.ceil(low) < 1)
    return ticksOf({ from, to, whole, format }, most);
  const step = roundStep(Math.max(whole || log ? 1 : 0, (high - low) / Math.max(1, most)));
  const first = Math.ceil(low / step);
  const count = Math.floor(high / step) - first + 1;
  if (!(count > 0 && count <= most + 2)) return [];
  return Array.from({ length: count }, (_, i) => {
    const place = (first + i) * step + 0;
    const value = log ? 10 ** place : place;
    const largest = log ? value : Math.max(-from, to);
    return { value, label: format?.(value) ?? labelOf(value, log ? value : step, largest, whole) };
  });
}

/** Moves `view`, and shrinks it if it must, to lie within `bounds`. */
export function within(view: Axis, bounds: Axis): Axis {
  const span = view.to - view.from;
  if (span >= bounds.to - bounds.from) return bounds;
  const from = Math.max(bounds.from, Math.min(bounds.to - span, view.from));
  return { ...bounds, from, to: from + span };
}

export const upTo = (length: number): number[] => Array.from({ length }, (_, i) => i);

/** `float4`, or `float` for a width of 1. */
export const vector = (scalar: string, width: number): string =>
  width > 1 ? `${scalar}${width}` : scalar;

/** `(uint4)(0, 1, 2, 3)` */
export const laneNumbers = (width: number): string =>
  `(${vector('uint', width)})(${upTo(width).join(', ')})`;

/** `v.s0 + v.s1` */
export const laneSum = (name: string, width: number): string =>
  upTo(width)
    .map((lane) => (width > 1 ? `${name}.s${lane.toString(16)}` : name))
    .join(' + ');

export const word = (value: number) => Uint32Array.of(value);

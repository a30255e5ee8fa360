type NumberFunction = (...values: number[]) => number;

const { abs, acos, asin, atan, atan2, cbrt, ceil, cos, cosh, exp, floor, hypot, log } = Math;
const { log10, log2, max, min, pow, sign, sin, sinh, sqrt, tan, tanh, trunc } = Math;

/** These take two values or more. The others take as many as they declare. */
export const VARIADIC: ReadonlySet<string> = new Set(['min', 'max', 'hypot']);

export const FUNCTIONS: ReadonlyMap<string, NumberFunction> = new Map(
  Object.entries<NumberFunction>({
    ...{ abs, ceil, floor, max, min, sign, trunc },
    ...{ cbrt, exp, hypot, log, log10, log2, pow, sqrt },
    ...{ acos, asin, atan, atan2, cos, cosh, sin, sinh, tan, tanh },
    ceilDiv: (a, b) => ceil(a / b),
    roundUp: (a, b) => ceil(a / b) * b,
    roundDown: (a, b) => floor(a / b) * b,
    // C rounds a half away from zero, and JavaScript up.
    round: (a) => sign(a) * Math.round(abs(a)),
    clamp: (a, low, high) => min(max(a, low), high),
    mix: (a, b, t) => a + (b - a) * t,
    fract: (a) => a - floor(a),
    exp2: (a) => 2 ** a,
    rsqrt: (a) => 1 / sqrt(a),
    fabs: abs,
    fmin: min,
    fmax: max,
    fmod: (a, b) => a % b,
    isnan: (a) => +Number.isNaN(a),
    isinf: (a) => +(abs(a) === Infinity),
    float: Math.fround,
    int: trunc,
  }),
);

/** A param of the same name hides one of these. */
export const CONSTANTS: ReadonlyMap<string, number> = new Map(
  Object.entries({
    ...{ nan: NaN, NaN, NAN: NaN },
    ...{ inf: Infinity, Inf: Infinity, Infinity, INFINITY: Infinity },
    ...{ pi: Math.PI, M_PI: Math.PI, M_E: Math.E },
    ...{ INT_MIN: -(2 ** 31), INT_MAX: 2 ** 31 - 1, UINT_MAX: 2 ** 32 - 1 },
    ...{ FLT_MAX: 2 ** 128 - 2 ** 104, FLT_MIN: 2 ** -126, FLT_EPSILON: 2 ** -23 },
    ...{ DBL_MAX: Number.MAX_VALUE, DBL_EPSILON: Number.EPSILON },
  }),
);

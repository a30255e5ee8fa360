import { extension } from '../needs';
import { functions } from './table';

const MATH = `
gentype {sin,cos,tan}(gentype x) | The $1 of an angle in radians.
gentype {sin,cos,tan}pi(gentype x) | '$1(π * x)', without the error of rounding π.
gentype {sin,cos,tan}h(gentype x) | The hyperbolic $1.
gentype a{sin,cos,tan}(gentype x) | The angle in radians whose $1 is 'x'.
gentype a{sin,cos,tan}pi(gentype x) | 'a$1(x) / π'.
gentype a{sin,cos,tan}h(gentype x) | The inverse of '$1h'.
gentype atan2(gentype y, gentype x) | The angle of the point '(x, y)', from -π to π.
gentype atan2pi(gentype y, gentype x) | 'atan2(y, x) / π'.
gentype sincos(gentype x, gentype *cosine) | Returns the sine and stores the cosine.
gentype sqrt(gentype x) | The square root. NaN below zero.
gentype rsqrt(gentype x) | '1 / sqrt(x)'.
gentype cbrt(gentype x) | The cube root.
gentype rootn(gentype x, intn n) | The 'n'th root.
gentype hypot(gentype x, gentype y) | 'sqrt(x * x + y * y)', with no overflow on the way.
gentype exp(gentype x) | e to the power 'x'.
gentype exp{2,10}(gentype x) | $1 to the power 'x'.
gentype expm1(gentype x) | 'exp(x) - 1', accurate near zero.
gentype log(gentype x) | The natural logarithm.
gentype log{2,10}(gentype x) | The logarithm to base $1.
gentype log1p(gentype x) | 'log(1 + x)', accurate near zero.
gentype logb(gentype x) | The binary exponent of 'x', as a floating-point number.
intn ilogb(gentype x) | The binary exponent of 'x', as an integer.
gentype pow(gentype x, gentype y) | 'x' to the power 'y'. For a whole power, 'pown' is cheaper.
gentype pown(gentype x, intn n) | 'x' to a whole power.
gentype powr(gentype x, gentype y) | 'x' to the power 'y', where 'x' is not negative.
gentype erf(gentype x) | The error function.
gentype erfc(gentype x) | '1 - erf(x)', accurate for large 'x'.
gentype tgamma(gentype x) | The gamma function.
gentype lgamma(gentype x) | The logarithm of the magnitude of the gamma function.
gentype lgamma_r(gentype x, intn *sign) | 'lgamma', which also stores the sign of the gamma function.
gentype ceil(gentype x) | Rounds up to a whole number.
gentype floor(gentype x) | Rounds down to a whole number.
gentype trunc(gentype x) | Rounds towards zero.
gentype round(gentype x) | Rounds to the nearest whole number. A half goes away from zero.
gentype rint(gentype x) | Rounds to the nearest whole number. A half goes to the even one.
gentype fabs(gentype x) | The magnitude of a floating-point number. 'abs' is for integers.
gentype copysign(gentype x, gentype y) | The magnitude of 'x' with the sign of 'y'.
gentype fdim(gentype x, gentype y) | 'x - y' where that is positive, else 0.
gentype fmin(gentype x, gentype y) | The smaller of the two. If one is NaN, the other.
gentype fmax(gentype x, gentype y) | The larger of the two. If one is NaN, the other.
gentype minmag(gentype x, gentype y) | The one that is nearer to zero.
gentype maxmag(gentype x, gentype y) | The one that is farther from zero.
gentype fma(gentype a, gentype b, gentype c) | 'a * b + c', rounded once. Slow on hardware that has
  no such instruction.
gentype mad(gentype a, gentype b, gentype c) | 'a * b + c', as fast as the device can, with no
  promise about rounding.
gentype fmod(gentype x, gentype y) | What is left of 'x / y', with the sign of 'x'.
gentype remainder(gentype x, gentype y) | 'x' less the multiple of 'y' that is nearest to it.
gentype remquo(gentype x, gentype y, intn *quotient) | 'remainder', which also stores the sign and
  the low bits of the quotient.
gentype fract(gentype x, gentype *whole) | Returns 'x - floor(x)', below 1, and stores 'floor(x)'.
gentype modf(gentype x, gentype *whole) | Returns the fraction and stores the whole part. Both keep
  the sign of 'x'.
gentype frexp(gentype x, intn *exponent) | Splits 'x' into a mantissa in [0.5, 1) and a power of 2.
gentype ldexp(gentype x, intn k) | 'x' times 2 to the power 'k'.
gentype nan(uintn payload) | A quiet NaN that may carry the payload.
gentype nextafter(gentype x, gentype y) | The neighbour of 'x' in the direction of 'y'.
floatn native_{sin,cos,tan,exp,exp2,exp10,log,log2,log10,sqrt,rsqrt}(floatn x) | The hardware's own
  '$1'. Fast, but its range and accuracy depend on the device.
floatn half_{sin,cos,tan,exp,exp2,exp10,log,log2,log10,sqrt,rsqrt}(floatn x) | A cheaper '$1' of a
  'float', good to about 10 bits.
floatn {native,half}_recip(floatn x) | A fast, less exact '1 / x'.
floatn {native,half}_divide(floatn x, floatn y) | A fast, less exact 'x / y'.
floatn {native,half}_powr(floatn x, floatn y) | A fast, less exact 'powr'.
`;

const COMMON = `
gentype min(gentype x, gentype y) | The smaller of the two, which must have the same type.
gentype max(gentype x, gentype y) | The larger of the two, which must have the same type.
gentype clamp(gentype x, gentype low, gentype high) | 'x', held between 'low' and 'high'.
gentype mix(gentype x, gentype y, gentype a) | The blend 'x + (y - x) * a', for 'a' from 0 to 1.
gentype step(gentype edge, gentype x) | 0 below the edge, else 1.
gentype smoothstep(gentype edge0, gentype edge1, gentype x) | Rises smoothly from 0 at 'edge0' to 1
  at 'edge1'.
gentype sign(gentype x) | -1, 0 or 1. NaN gives 0.
gentype degrees(gentype radians) | Turns radians into degrees.
gentype radians(gentype degrees) | Turns degrees into radians.
float dot(floatn p, floatn q) | The dot product, of up to four components.
float3 cross(float3 p, float3 q); float4 cross(float4 p, float4 q) | The cross product. A fourth
  component comes out as 0.
float length(floatn p) | The Euclidean length, of up to four components.
float distance(floatn p, floatn q) | 'length(p - q)'.
floatn normalize(floatn p) | The vector of length 1 that points the same way.
float fast_length(floatn p) | 'length', by way of 'half_sqrt'.
float fast_distance(floatn p, floatn q) | 'fast_length(p - q)'.
floatn fast_normalize(floatn p) | 'normalize', by way of 'half_rsqrt'.
`;

const INTEGER = `
ugentype abs(gentype x) | The magnitude of an integer, as an unsigned type. 'fabs' is for floats.
ugentype abs_diff(gentype x, gentype y) | The distance between two integers, with no overflow.
gentype add_sat(gentype x, gentype y) | 'x + y', stopping at the type's limits.
gentype sub_sat(gentype x, gentype y) | 'x - y', stopping at the type's limits.
gentype mad_sat(gentype a, gentype b, gentype c) | 'a * b + c', stopping at the type's limits.
gentype hadd(gentype x, gentype y) | The mean, rounded down, with no overflow.
gentype rhadd(gentype x, gentype y) | The mean, rounded up, with no overflow.
gentype clz(gentype x) | How many zero bits stand above the highest one.
gentype popcount(gentype x) | How many bits are set.
gentype mul_hi(gentype x, gentype y) | The upper half of the full product.
gentype mad_hi(gentype a, gentype b, gentype c) | 'mul_hi(a, b) + c'.
gentype mul24(gentype x, gentype y) | A fast product of 32-bit integers whose values fit in 24 bits.
gentype mad24(gentype a, gentype b, gentype c) | 'mul24(a, b) + c'.
gentype rotate(gentype v, gentype bits) | Shifts left. The bits that leave come back on the right.
wider upsample(gentype high, ugentype low) | Joins two integers into one of twice the width.
`;

const TRUTH = 'True is 1 for a scalar, and -1 in each component of a vector.';

const RELATIONAL = `
intn isequal(gentype x, gentype y) | 'x == y'. ${TRUTH}
intn isnotequal(gentype x, gentype y) | 'x != y'. ${TRUTH}
intn isgreater(gentype x, gentype y) | 'x > y'. ${TRUTH}
intn isgreaterequal(gentype x, gentype y) | 'x >= y'. ${TRUTH}
intn isless(gentype x, gentype y) | 'x < y'. ${TRUTH}
intn islessequal(gentype x, gentype y) | 'x <= y'. ${TRUTH}
intn islessgreater(gentype x, gentype y) | 'x < y || x > y', so false for NaN. ${TRUTH}
intn isfinite(gentype x) | Whether 'x' is neither infinite nor NaN. ${TRUTH}
intn isinf(gentype x) | Whether 'x' is infinite. ${TRUTH}
intn isnan(gentype x) | Whether 'x' is NaN. ${TRUTH}
intn isnormal(gentype x) | Whether 'x' is finite, and neither zero nor subnormal. ${TRUTH}
intn isordered(gentype x, gentype y) | Whether neither is NaN. ${TRUTH}
intn isunordered(gentype x, gentype y) | Whether either is NaN. ${TRUTH}
intn signbit(gentype x) | Whether the sign bit is set. ${TRUTH}
int any(igentype x) | 1 if the top bit of some component is set. A scalar 1 therefore gives 0.
int all(igentype x) | 1 if the top bit of every component is set. A scalar 1 therefore gives 0.
gentype select(gentype a, gentype b, igentype c) | 'c ? b : a': mind the order. Of a vector 'c', only
  the top bit of each component counts.
gentype bitselect(gentype a, gentype b, gentype c) | Takes each bit from 'b' where 'c' has a 1, else
  from 'a'.
gentypen shuffle(gentypem x, ugentypen mask) | Picks components of 'x' by the indices in 'mask'.
gentypen shuffle2(gentypem x, gentypem y, ugentypen mask) | Picks by index from the components of
  'x' followed by those of 'y'.
`;

const BIT_FIELDS = `
gentype bitfield_insert(gentype base, gentype insert, uint offset, uint count) | 'base' with 'count'
  bits from 'offset' replaced by the low bits of 'insert'.
gentype bitfield_extract_{signed,unsigned}(gentype base, uint offset, uint count) | The 'count' bits
  from 'offset', widened as a $1 number.
gentype bit_reverse(gentype x) | The bits in the opposite order.
`;

const INTEGER_DOT = `
int dot_acc_sat(char4 a, char4 b, int sum) | 'dot(a, b) + sum', stopping at the type's limits.
int dot_4x8packed_{uu_uint,ss_int,us_int,su_int}(uint a, uint b) | The dot product of two sets of
  four packed bytes. 'u' and 's' say which are signed.
int dot_acc_sat_4x8packed_{uu_uint,ss_int,us_int,su_int}(uint a, uint b, int sum) | The dot product
  of packed bytes plus 'sum', stopping at the type's limits.
`;

export const MATH_FUNCTIONS = [
  ...[MATH, COMMON, INTEGER, RELATIONAL].flatMap((rows) => functions(rows)),
  ...functions(BIT_FIELDS, extension('cl_khr_extended_bit_ops')),
  ...functions(INTEGER_DOT, extension('cl_khr_integer_dot_product')),
];

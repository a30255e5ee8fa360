import type { Library } from '../lines';

const c = String.raw;

/** The job's functions that C lacks, halves, and the job's random numbers. */
export const NUMBERS: Library = {
  M_PI: c`
#ifndef M_PI
#define M_PI 3.14159265358979323846
#endif`,

  whole: c`
static long long whole(double value) {
    if (value != floor(value)) FAIL("%.17g is not a whole number.", value);
    return value;
}`,

  ceil_div: c`
static long long ceil_div(long long a, long long b) {
    return (a + b - 1) / b;
}`,

  min_integer: c`
static long long min_integer(long long a, long long b) {
    return a < b ? a : b;
}`,

  max_integer: c`
static long long max_integer(long long a, long long b) {
    return a > b ? a : b;
}`,

  minimum: c`
// Unlike fmin, it passes a NaN on.
static double minimum(double a, double b) {
    return a < b || isnan(a) ? a : b;
}`,

  maximum: c`
// Unlike fmax, it passes a NaN on.
static double maximum(double a, double b) {
    return a > b || isnan(a) ? a : b;
}`,

  sign: c`
static double sign(double value) {
    return value > 0 ? 1 : value < 0 ? -1 : value;
}`,

  to_half: c`
static cl_half to_half(double value) {
    double size = fabs(value);
    int sign_bit = signbit(value) ? 0x8000 : 0;
    if (isnan(value)) return 0x7e00;
    if (size >= 65520) return sign_bit | 0x7c00;
    int exponent = size < 0x1p-14 ? -14 : ilogb(size);
    // A fraction that rounds up to 2048 carries into the exponent, as it should.
    return sign_bit | (((exponent + 14) << 10) + (int)rint(ldexp(size, 10 - exponent)));
}`,

  from_half: c`
static double from_half(cl_half bits) {
    int exponent = (bits >> 10) & 31, fraction = bits & 1023;
    double size = exponent ? ldexp(1024 + fraction, exponent - 25) : ldexp(fraction, -24);
    if (exponent == 31) size = fraction ? NAN : INFINITY;
    return bits & 0x8000 ? -size : size;
}`,

  scramble: c`
// MurmurHash3's finaliser. A random number is a hash of its seed and its place, as in the job.
static uint32_t scramble(uint32_t x) {
    x = (x ^ (x >> 16)) * 0x85ebca6bu;
    x = (x ^ (x >> 13)) * 0xc2b2ae35u;
    return x ^ (x >> 16);
}`,

  text_seed: c`
static uint32_t text_seed(const char *text) {
    uint32_t hash = 1;
    while (*text) hash = scramble(hash + *text++);
    return hash;
}`,

  number_seed: c`
static uint32_t number_seed(long long number) {
    char text[24];
    snprintf(text, sizeof text, "%lld", number);
    return text_seed(text);
}`,

  random_unit: c`
// From 0 up to 1, for one scalar (the lane) of element i.
static double random_unit(uint32_t seed, uint32_t i, uint32_t lane) {
    return scramble(scramble(i) ^ scramble(seed + lane)) / 0x1p32;
}`,

  random_integer: c`
static double random_integer(uint32_t seed, uint32_t i, uint32_t lane, double low, double high) {
    double value = ceil(low) + floor(random_unit(seed, i, lane) * (ceil(high) - ceil(low)));
    return value < high ? value : ceil(low);
}`,

  random_half: c`
static cl_half random_half(uint32_t seed, uint32_t i, uint32_t lane, double low, double high) {
    cl_half value = to_half(low + random_unit(seed, i, lane) * (high - low));
    return from_half(value) < high ? value : to_half(low);
}`,

  ...Object.fromEntries(
    ['float', 'double'].map((type) => [
      `random_${type}`,
      c`
static ${type} random_${type}(uint32_t seed, uint32_t i, uint32_t lane, double low, double high) {
    ${type} value = low + random_unit(seed, i, lane) * (high - low);
    return value < high ? value : low; // Rounding can reach the upper bound.
}`,
    ]),
  ),
};

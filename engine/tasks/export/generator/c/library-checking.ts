import type { Library } from '../lines';

const c = String.raw;

const integers = (name: string, type: string, format: string) => c`
static void ${name}(Check *check, long long i, int lane, ${type} got, ${type} wanted) {
    check->count++;
    double gap = got > wanted ? (uint64_t)got - wanted : (uint64_t)wanted - got;
    if (is_first_miss(check, i, lane, wanted, gap, gap)) {
        snprintf(check->values, sizeof check->values, "got ${format}, expected ${format}", got, wanted);
    }
}`;

const reals = (type: string, bits: number, digits: number) => c`
static void compare_${type}(Check *check, long long i, int lane, ${type} got, ${type} wanted) {
    uint${bits}_t a, b;
    memcpy(&a, &got, sizeof a);
    memcpy(&b, &wanted, sizeof b);
    compare_reals(check, i, lane, got, wanted, ulps_apart(a, b, ${bits}), ${digits});
}`;

/** Holds results to what is expected, by the rules that `Comparison` has. */
export const CHECKING: Library = {
  Check: c`
// A value passes within atol + rtol * |expected|, or within ulp units in the last place.
typedef struct {
    const char *name;
    double atol, rtol, ulp;
    long long count, misses;
    long long index; // Of the first miss, as are the lane and the values.
    int lane;
    char values[96];
} Check;`,

  is_first_miss: c`
// The lane counts the scalars of a vector or a struct, and is -1 for a plain number.
static int is_first_miss(Check *check, long long i, int lane, double wanted, double gap,
                         double ulps) {
    int near = gap <= check->atol + check->rtol * fabs(wanted) || ulps <= check->ulp;
    if ((near && isfinite(gap)) || check->misses++) return 0;
    check->index = i;
    check->lane = lane;
    return 1;
}`,

  compare_integer: integers('compare_integer', 'long long', '%lld'),
  compare_ulong: integers('compare_ulong', 'unsigned long long', '%llu'),

  ulps_apart: c`
// Of two floating-point numbers, from their bits.
static double ulps_apart(uint64_t a, uint64_t b, int bits) {
    uint64_t sign_bit = (uint64_t)1 << (bits - 1);
    if ((a ^ b) & sign_bit) return (a & ~sign_bit) + (b & ~sign_bit);
    return a > b ? a - b : b - a;
}`,

  compare_reals: c`
static void compare_reals(Check *check, long long i, int lane, double got, double wanted,
                          double ulps, int digits) {
    check->count++;
    if (got == wanted || (isnan(got) && isnan(wanted))) return;
    if (is_first_miss(check, i, lane, wanted, fabs(got - wanted), ulps)) {
        snprintf(check->values, sizeof check->values, "got %.*g, expected %.*g",
                 digits, got, digits, wanted);
    }
}`,

  compare_half: c`
static void compare_half(Check *check, long long i, int lane, cl_half got, cl_half wanted) {
    double ulps = ulps_apart(got, wanted, 16);
    compare_reals(check, i, lane, from_half(got), from_half(wanted), ulps, 5);
}`,
  compare_float: reals('float', 32, 9),
  compare_double: reals('double', 64, 17),

  report: c`
// Gives whether every value passed.
static int report(const Check *check) {
    if (!check->misses) {
        printf("%s is as expected.\n", check->name);
        return 1;
    }
    fprintf(stderr, "%s is not as expected in %lld of %lld values. The first is %s[%lld]",
            check->name, check->misses, check->count, check->name, check->index);
    if (check->lane >= 0) fprintf(stderr, ", lane %d", check->lane);
    fprintf(stderr, ": %s.\n", check->values);
    return 0;
}`,
};

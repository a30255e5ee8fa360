import type { Library } from '../lines';

const python = String.raw;

/** Holds results to what is expected, by the rules that `Comparison` has. */
export const CHECKING: Library = {
  steps_apart: python`
def steps_apart(a, b):
    """How many values of their type lie from a to b: for floats, units in the last place."""
    if a.dtype.kind == "f":
        a, b = (np.sign(x).astype(np.int64) * np.abs(x).view(f"i{x.itemsize}") for x in (a, b))
    high, low = np.maximum(a, b).astype(np.uint64), np.minimum(a, b).astype(np.uint64)
    return (high - low).astype(np.float64)`,

  Check: python`
class Check:
    """A value passes within atol + rtol * |expected|, or within ulp units in the last place."""

    def __init__(self, name, atol=0, rtol=0, ulp=0):
        self.name, self.atol, self.rtol, self.ulp = name, atol, rtol, ulp
        self.count = self.misses = 0
        self.firsts = []

    def compare(self, got, wanted, lane=-1):
        """The lane counts the scalars of a vector or a struct."""
        steps = steps_apart(got, wanted)
        exact = wanted.astype(np.float64)
        gap = np.abs(got.astype(np.float64) - exact) if got.dtype.kind == "f" else steps
        near = (gap <= self.atol + self.rtol * np.abs(exact)) | (steps <= self.ulp)
        same = (got == wanted) | (np.isnan(got) & np.isnan(wanted))
        misses = np.flatnonzero(~(same | (near & np.isfinite(gap))))
        self.count += got.size
        self.misses += misses.size
        self.firsts += [(i, lane, got[i], wanted[i]) for i in misses[:1]]

    def report(self):
        """Gives whether every value passed."""
        if not self.misses:
            print(self.name, "is as expected.")
            return True
        i, lane, got, wanted = min(self.firsts)
        place = f"{self.name}[{i}]" + (f", lane {lane}" if lane >= 0 else "")
        print(
            f"{self.name} is not as expected in {self.misses} of {self.count} values.",
            f"The first is {place}: got {got!s}, expected {wanted!s}.",
            file=sys.stderr,
        )
        return False`,

  preview: python`
def preview(label, values):
    print(label, "=", *values[:8], *(["..."] if len(values) > 8 else []))`,
};

import type { Library } from '../lines';

const python = String.raw;

const DTYPES = { half: 'float16', float: 'float32', double: 'float64' };

/** The job's functions that NumPy lacks, and the job's random numbers. */
export const NUMBERS: Library = {
  whole: python`
def whole(value):
    if not float(value).is_integer():
        sys.exit(f"{value} is not a whole number.")
    return int(value)`,

  ceil_div: python`
def ceil_div(a, b):
    return (a + b - 1) // b`,

  round_away: python`
def round_away(value):
    """Rounds a half away from zero, as C does."""
    cut = np.trunc(value)
    return cut + np.copysign(np.abs(value - cut) >= 0.5, value)`,

  clip_index: python`
def clip_index(index, length):
    """NumPy works out both sides of a condition, so an index that one guards must be harmless."""
    return np.clip(np.nan_to_num(index), 0, length - 1).astype(np.int64)`,

  scramble: python`
def scramble(x):
    """MurmurHash3's finaliser. A random number is a hash of its seed and its place."""
    x = ((x ^ (x >> 16)) * 0x85EBCA6B) & 0xFFFFFFFF
    x = ((x ^ (x >> 13)) * 0xC2B2AE35) & 0xFFFFFFFF
    return x ^ (x >> 16)`,

  text_seed: python`
def text_seed(text):
    seed = 1
    for letter in text:
        seed = scramble((seed + ord(letter)) & 0xFFFFFFFF)
    return seed`,

  number_seed: python`
def number_seed(number):
    return text_seed(str(number))`,

  random_unit: python`
def random_unit(seed, i, lane):
    """From 0 up to 1, for one scalar (the lane) of each element i."""
    return scramble(scramble(i) ^ scramble((seed + lane) & 0xFFFFFFFF)) / 2**32`,

  random_integer: python`
def random_integer(seed, i, lane, low, high):
    least = np.ceil(low)
    values = least + np.floor(random_unit(seed, i, lane) * (np.ceil(high) - least))
    return np.where(values < high, values, least)`,

  ...Object.fromEntries(
    Object.entries(DTYPES).map(([type, dtype]) => [
      `random_${type}`,
      python`
def random_${type}(seed, i, lane, low, high):
    values = (low + random_unit(seed, i, lane) * (high - low)).astype(np.${dtype})
    values[values.astype(np.float64) >= high] = low  # Rounding can reach the upper bound.
    return values`,
    ]),
  ),
};

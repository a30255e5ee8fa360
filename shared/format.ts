/** Made at its first use, since the first such format takes several milliseconds of the start. */
function numberFormat(options?: Intl.NumberFormatOptions) {
  let made: Intl.NumberFormat | undefined;
  return (value: number | bigint) =>
    (made ??= new Intl.NumberFormat('en-US', options)).format(value);
}

const threeDigits = numberFormat({
  minimumSignificantDigits: 3,
  maximumSignificantDigits: 3,
  useGrouping: false,
});
const upToThreeDigits = numberFormat({ maximumSignificantDigits: 3 });
const grouped = numberFormat();

function withUnit(value: number, step: number, units: readonly string[]): string {
  if (!Number.isFinite(value)) return '–';
  let unit = 0;
  // 999.5 would round to four digits.
  for (; Math.abs(value) >= 999.5 && unit < units.length - 1; unit++) value /= step;
  const digits = unit === 0 && Number.isInteger(value) ? value : threeDigits(value);
  return `${digits} ${units[unit]}`;
}

/** `1.24 ms` */
export const formatDuration = (ns: number): string => withUnit(ns, 1000, ['ns', 'µs', 'ms', 's']);

/** `4.00 MiB` */
export const formatBytes = (bytes: number): string =>
  withUnit(bytes, 1024, ['B', 'KiB', 'MiB', 'GiB', 'TiB']);

/** `formatRate(38e9, 'B/s')` gives `38.0 GB/s`. */
export const formatRate = (perSecond: number, unit: string): string =>
  withUnit(
    perSecond,
    1000,
    ['', 'k', 'M', 'G', 'T', 'P'].map((prefix) => prefix + unit),
  );

/** `formatPercent(0.5)` gives `50.0%`. */
export const formatPercent = (share: number): string => `${threeDigits(share * 100)}%`;

/** `0.167`, `2`, `1,230` */
export const formatNumber = (value: number): string => upToThreeDigits(value);

/** `1,048,576` */
export const formatCount = (count: number | bigint): string => grouped(count);

/** `1 element`, `24 elements` */
export const plural = (count: number, noun: string, nouns = `${noun}s`): string =>
  `${formatCount(count)} ${count === 1 ? noun : nouns}`;

/** `1024 × 768` */
export const formatShape = (sizes: readonly number[]): string => sizes.join(' × ');

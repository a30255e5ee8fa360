import { formatBytes, formatCount, formatDuration, formatShape } from '../../format';
import { decodeText } from '../../text/utf8';
import { viewOf } from '../../types/scalars';

export type PropertyValue = string | number | boolean | readonly string[] | readonly number[];

/** How a parameter's bytes become a value, and how that is shown: as text, or as a list of items. */
export interface Codec<Value extends PropertyValue = PropertyValue> {
  /** Whether the bytes are a C string. */
  readonly isText?: boolean;
  decode(bytes: Uint8Array): Value;
  show(value: Value): string | readonly string[];
}

/** With `extension`, it is asked only of a device or platform that lists that extension. */
export type Property = readonly [param: number, codec: Codec, label: string, extension?: string];
export type PropertyGroup = Readonly<Record<string, Property>>;

const NAME_VERSION_BYTES = 68;

function cString(bytes: Uint8Array): string {
  const end = bytes.indexOf(0);
  return decodeText(end < 0 ? bytes : bytes.subarray(0, end));
}

/** Drivers disagree on the width of some integers, so take whichever came. */
function unsigned(bytes: Uint8Array): number {
  const view = viewOf(bytes);
  return bytes.length < 8 ? view.getUint32(0, true) : Number(view.getBigUint64(0, true));
}

const split = (bytes: Uint8Array, size: number): Uint8Array[] =>
  Array.from({ length: bytes.length / size }, (_, i) => bytes.subarray(i * size, (i + 1) * size));

const digits = (value: number, count = 2) => value.toString(16).padStart(count, '0');
const hexText = (value: number) => `0x${digits(value, 1)}`;

function versionText(bytes: Uint8Array): string {
  const packed = unsigned(bytes);
  return [packed >>> 22, (packed >>> 12) & 0x3ff, packed & 0xfff].join('.');
}

const textual = (decode: Codec<string>['decode']): Codec<string> => ({ decode, show: String });
const numeric = (show: Codec<number>['show']): Codec<number> => ({ decode: unsigned, show });
const listed = (decode: Codec<string[]>['decode']): Codec<string[]> => ({
  decode,
  show: (items) => (items.length ? items : 'None'),
});
const separated = (separator: RegExp): Codec<string[]> => ({
  ...listed((bytes) => cString(bytes).trim().split(separator).filter(Boolean)),
  isText: true,
});

export const text: Codec<string> = { ...textual(cString), isText: true };
export const version = textual(versionText);
export const hexBytes = textual((bytes) => Array.from(bytes, (byte) => digits(byte)).join(''));
export const uuid = textual((bytes) =>
  hexBytes.decode(bytes).replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-'),
);
export const pciAddress = textual((bytes) => {
  const [domain = 0, bus = 0, device = 0, fn = 0] = split(bytes, 4).map(unsigned);
  return `${digits(domain, 4)}:${digits(bus)}:${digits(device)}.${fn}`;
});

export const count = numeric(formatCount);
export const hex = numeric(hexText);
export const nanoseconds = numeric(formatDuration);
export const inUnit = (unit: string) => numeric((value) => `${formatCount(value)} ${unit}`);
export const size = numeric((bytes) =>
  bytes < 1000 ? formatBytes(bytes) : `${formatBytes(bytes)} (${formatCount(bytes)} bytes)`,
);

export const bool: Codec<boolean> = {
  decode: (bytes) => unsigned(bytes) !== 0,
  show: (value) => (value ? 'Yes' : 'No'),
};
export const sizes: Codec<number[]> = {
  decode: (bytes) => split(bytes, 8).map(unsigned),
  show: formatShape,
};

export const sizeList: Codec<number[]> = { ...sizes, show: (values) => values.join(', ') };

export const words = separated(/\s+/);
export const semicolons = separated(/\s*;\s*/);

/** An array of `cl_name_version`, each as `cl_khr_icd 1.0.0`. */
export const namedVersions = listed((bytes) =>
  split(bytes, NAME_VERSION_BYTES).map(
    (entry) => `${cString(entry.subarray(4))} ${versionText(entry.subarray(0, 4))}`,
  ),
);

/** A bit field, with the names of its bits from the lowest up. Any other bit comes as a number. */
export const flags = (prefix: string, names: readonly string[]) =>
  listed((bytes) => {
    const bits = [...unsigned(bytes).toString(2)].reverse();
    return bits.flatMap((bit, i) =>
      bit === '1' ? [names[i] ? prefix + names[i] : hexText(2 ** i)] : [],
    );
  });

type Names = Readonly<Record<number, string>>;

export const oneOf = (names: Names) =>
  textual((bytes) => names[unsigned(bytes)] ?? hexText(unsigned(bytes)));

/** An array of pointer-sized constants, in which a 0 stands for none. */
export const manyOf = (names: Names) =>
  listed((bytes) =>
    sizes
      .decode(bytes)
      .filter(Boolean)
      .map((value) => names[value] ?? hexText(value)),
  );

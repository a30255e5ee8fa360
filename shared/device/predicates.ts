import type { DeviceDescription, DeviceKind, Profile, Version } from './model';

/** Any function will do. Those made here can also name the term that rejects a value. */
export interface Predicate<T> {
  (value: T): boolean;
  /** The predicate in the filter language. */
  readonly label?: string;
  /** For a value that it rejects, the labels of the terms to blame. */
  readonly blame?: (value: T) => string[];
}

export type DevicePredicate = Predicate<DeviceDescription>;

const labelOf = <T>(predicate: Predicate<T>): string => predicate.label ?? 'a custom filter';

export const labelled = <T>(label: string, test: (value: T) => boolean): Predicate<T> =>
  Object.assign((value: T) => test(value), { label });

/** The terms of `predicate` that reject `value`. Empty if it is accepted. */
export const rejectingTerms = <T>(predicate: Predicate<T>, value: T): string[] =>
  predicate(value) ? [] : (predicate.blame?.(value) ?? [labelOf(predicate)]);

function combine<T>(parts: Predicate<T>[], joint: string, method: 'every' | 'some'): Predicate<T> {
  if (parts.length === 1) return parts[0]!;
  return Object.assign((value: T) => parts[method]((part) => part(value)), {
    label: `(${parts.map(labelOf).join(joint)})`,
    blame: (value: T) => [...new Set(parts.flatMap((part) => rejectingTerms(part, value)))],
  });
}

export const and = <T>(...parts: Predicate<T>[]): Predicate<T> => combine(parts, ' ', 'every');
export const or = <T>(...parts: Predicate<T>[]): Predicate<T> => combine(parts, ' or ', 'some');
export const not = <T>(part: Predicate<T>): Predicate<T> =>
  labelled(`not ${labelOf(part)}`, (value) => !part(value));

const COMPARISONS = {
  '>=': (difference: number) => difference >= 0,
  '<=': (difference: number) => difference <= 0,
  '>': (difference: number) => difference > 0,
  '<': (difference: number) => difference < 0,
  '=': (difference: number) => difference === 0,
  '!=': (difference: number) => difference !== 0,
};
export type Comparison = keyof typeof COMPARISONS;

export const containsText = (whole: string, part: string): boolean =>
  whole.toLowerCase().includes(part.toLowerCase());

const byText =
  <Key extends string>(key: Key) =>
  (text: string): Predicate<Readonly<Record<Key, string>>> =>
    labelled(`${key}:${text}`, (value) => containsText(value[key], text));

// These fit platforms and devices alike.

export const byName = byText('name');
export const byVendor = byText('vendor');

export const byProfile = (profile: Profile): Predicate<{ readonly profile: Profile }> =>
  labelled(`profile:${profile}`, (value) => value.profile === profile);

type Extensible = { readonly extensions: Iterable<string> };

/** Takes the extension's whole name. */
export const byExtension = (name: string): Predicate<Extensible> =>
  labelled(`ext:${name}`, (value) => [...value.extensions].includes(name));

export const byExtensions = (...names: string[]): Predicate<Extensible> =>
  and(...names.map(byExtension));

export const byVersion = (
  major: number,
  minor = 0,
  comparison: Comparison = '>=',
): Predicate<{ readonly version: Version }> =>
  labelled(`version${comparison}${major}.${minor}`, ({ version }) =>
    COMPARISONS[comparison](version.major - major || version.minor - minor),
  );

// These are for devices.

export const byPlatform = byText('platform');

export const byType = (type: DeviceKind): DevicePredicate =>
  labelled(type, (device) => device.types.includes(type));

export const isGpu = byType('gpu');
export const isCpu = byType('cpu');
export const isSimulator: DevicePredicate = labelled('simulator', (device) => device.simulator);
export const hasFp64: DevicePredicate = labelled('fp64', (device) => device.fp64);
export const hasFp16: DevicePredicate = labelled('fp16', (device) => device.fp16);
export const hasImages: DevicePredicate = labelled('images', (device) => device.images);

export const byMemory = (bytes: number, comparison: Comparison = '>='): DevicePredicate =>
  labelled(`mem${comparison}${bytes}`, (device) =>
    COMPARISONS[comparison](device.globalMemory - bytes),
  );

export const byComputeUnits = (units: number, comparison: Comparison = '>='): DevicePredicate =>
  labelled(`units${comparison}${units}`, (device) =>
    COMPARISONS[comparison](device.computeUnits - units),
  );

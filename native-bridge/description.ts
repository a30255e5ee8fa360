import {
  PROFILES,
  type PlatformDescription,
  type Profile,
  type Version,
} from '../shared/device/model';

/** Takes the exact name, and throws on anything else. */
export function parseProfile(text: string): Profile {
  const profile = PROFILES.find((candidate) => candidate === text);
  if (profile) return profile;
  throw new RangeError(`"${text}" is not an OpenCL profile: ${PROFILES.join(' or ')}.`);
}

/** Reads `OpenCL 3.0 ...` and `OpenCL C 1.2 ...`. Text with no version in it gives 0.0. */
export function parseVersion(text: string): Version {
  const [, major = 0, minor = 0] = /(\d+)\.(\d+)/.exec(text) ?? [];
  return Object.freeze({ text: text.trim(), major: Number(major), minor: Number(minor) });
}

/** `Object.freeze` leaves a set's contents open to change. */
function frozenSet(items: Iterable<string>): ReadonlySet<string> {
  const refuse = {
    value() {
      throw new TypeError("A platform's extensions can't be changed.");
    },
  };
  const methods = { add: refuse, delete: refuse, clear: refuse };
  return Object.freeze(Object.defineProperties(new Set(items), methods));
}

export interface PlatformFields extends Partial<
  Omit<PlatformDescription, 'version' | 'extensions'>
> {
  readonly version?: Version | string;
  readonly extensions?: Iterable<string>;
}

/** A platform as plain data. `describePlatform({ ...platform, name })` copies with a change. */
export function describePlatform(fields: PlatformFields = {}): PlatformDescription {
  const { name = '', vendor = '', profile = 'FULL_PROFILE', version = 'OpenCL 1.2' } = fields;
  return Object.freeze({
    name,
    vendor,
    profile: parseProfile(profile),
    version: typeof version === 'string' ? parseVersion(version) : Object.freeze({ ...version }),
    extensions: frozenSet(fields.extensions ?? []),
    deviceCount: fields.deviceCount ?? 0,
  });
}

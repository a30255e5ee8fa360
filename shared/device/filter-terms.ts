import { LOCAL } from './host-name';
import { PROFILES, type ListedDevice } from './model';
import {
  byComputeUnits,
  byMemory,
  byName,
  byPlatform,
  byProfile,
  byType,
  byVendor,
  byVersion,
  containsText,
  hasFp16,
  hasFp64,
  hasImages,
  isCpu,
  isGpu,
  isSimulator,
  or,
  type Comparison,
  type DevicePredicate,
} from './predicates';

/** A term with a value: `name:h100`, `mem>=4GiB`. */
export interface ValueTerm {
  readonly example: string;
  /** What the value must be, to follow "takes". */
  readonly takes: string;
  /** Whether it is written with a comparison rather than a colon. */
  readonly ordered?: boolean;
  /** Gives nothing for a value that it cannot read. */
  compile(value: string, comparison: Comparison): DevicePredicate | undefined;
}

export const FLAG_TERMS: ReadonlyMap<string, DevicePredicate> = new Map(
  [
    isGpu,
    isCpu,
    byType('accelerator'),
    byType('custom'),
    isSimulator,
    hasFp64,
    hasFp16,
    hasImages,
  ].map((predicate) => [predicate.label!, predicate]),
);

/** `GB` is decimal; `GiB` and a bare `G` are binary. */
function parseBytes(text: string): number | undefined {
  const match = /^(\d+(?:\.\d+)?|\.\d+)\s*(?:([kmgt])(ib?|b)?|b)?$/.exec(text.toLowerCase());
  if (!match) return undefined;
  const [, number, prefix, suffix] = match;
  return Number(number) * (suffix === 'b' ? 1000 : 1024) ** ' kmgt'.indexOf(prefix ?? ' ');
}

export const VALUE_TERMS: ReadonlyMap<string, ValueTerm> = new Map(
  Object.entries<ValueTerm>({
    name: { example: 'name:h100', takes: 'text', compile: byName },
    vendor: { example: 'vendor:nvidia', takes: 'text', compile: byVendor },
    platform: { example: 'platform:portable', takes: 'text', compile: byPlatform },
    host: {
      example: 'host:local',
      takes: 'text',
      compile: (value) => (device) => containsText((device as ListedDevice).host ?? LOCAL, value),
    },
    profile: {
      example: 'profile:full',
      takes: 'full or embedded',
      compile(value) {
        const profiles = PROFILES.filter((profile) => containsText(profile, value));
        return profiles.length ? or(...profiles.map(byProfile)) : undefined;
      },
    },
    ext: {
      example: 'ext:cl_khr_fp64',
      takes: 'text',
      compile: (value) => (device) => device.extensions.some((name) => containsText(name, value)),
    },
    version: {
      example: 'version>=2.0',
      takes: 'a version',
      ordered: true,
      compile(value, comparison) {
        const match = /^(\d+)(?:\.(\d+))?$/.exec(value);
        return match ? byVersion(Number(match[1]), Number(match[2] ?? 0), comparison) : undefined;
      },
    },
    mem: {
      example: 'mem>=4GiB',
      takes: 'a size',
      ordered: true,
      compile(value, comparison) {
        const bytes = parseBytes(value);
        return bytes === undefined ? undefined : byMemory(bytes, comparison);
      },
    },
    units: {
      example: 'units>=8',
      takes: 'a whole number',
      ordered: true,
      compile: (value, comparison) =>
        /^\d+$/.test(value) ? byComputeUnits(Number(value), comparison) : undefined,
    },
  }),
);

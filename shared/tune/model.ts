import * as z from 'zod';
import type { ListedDevice } from '../device/model';
import { LIMITS } from '../limits';
import type { JobEdit, Problem } from '../problem';
import { jobRequestSchema, MAX_TIMEOUT_SECONDS, type Report } from '../task';
import { tuneDevicesSchema, type DeviceShare } from './devices';

export const STRATEGIES = {
  guided: 'Learns from each result which configuration to try next',
  random: 'Tries configurations at random',
  exhaustive: 'Tries every configuration, in order',
} as const;
export type StrategyName = keyof typeof STRATEGIES;
export const STRATEGY_NAMES = Object.keys(STRATEGIES) as [StrategyName, ...StrategyName[]];

export const OUTCOMES = {
  ok: 'Correct',
  mismatch: 'Wrong result',
  build: 'Build failed',
  invalid: 'Invalid launch',
  crash: 'Crashed',
  timeout: 'Timed out',
} as const;
export type Outcome = keyof typeof OUTCOMES;

/** The budget of a search that is given none and is not exhaustive. */
export const DEFAULT_TRIALS = 200;
/** With no timeout given, a run may take `times` the job's own, and at least `seconds`. */
export const PATIENCE = { times: 20, seconds: 20 };

/** `timeout` is the most that one run of one candidate may take. */
export const tuneRequestSchema = jobRequestSchema.extend({
  ...tuneDevicesSchema.shape,
  /** `guided` if absent. */
  strategy: z.enum(STRATEGY_NAMES).optional(),
  seed: z.int().nonnegative().optional(),
  /** Stops at this many trials, the resumed ones included. */
  trials: z.int().positive().max(LIMITS.trials).optional(),
  /** Starts no trial after this long. A resumed search gets the whole time again. */
  seconds: z.number().positive().max(MAX_TIMEOUT_SECONDS).optional(),
  /** Sets the saved results aside. Otherwise the search resumes. */
  fresh: z.boolean().optional(),
  /** The most worker processes for a device. If absent, the machine's cores and memory decide. */
  workers: z.int().positive().max(LIMITS.tuningWorkers).optional(),
});
export type TuneRequest = z.infer<typeof tuneRequestSchema>;

/** A value for each tuned param. */
export const configurationSchema = z.record(z.string(), z.number());
export type Configuration = Readonly<z.infer<typeof configurationSchema>>;

export interface Axis {
  readonly name: string;
  /** Ascending. */
  readonly values: readonly number[];
}

export interface SpaceSummary {
  readonly axes: readonly Axis[];
  /** The number of combinations. */
  readonly size: number;
  /** How many of them meet the conditions. An estimate unless `exact`. */
  readonly valid: number;
  readonly exact: boolean;
  /** The job has no `tune` section, so the axes are its launches' local sizes. */
  readonly localSizes: boolean;
}

/** What a correct candidate does in one run, and the most that any of its kernels takes. */
const costsSchema = z.object({
  /** Where the job's steps give them. */
  bytes: z.number().optional(),
  flops: z.number().optional(),
  /** Of a work-item, where the driver tells. */
  registers: z.number().optional(),
  spillBytes: z.number().optional(),
  /** Of a work-group, with its `__local` arguments. */
  localBytes: z.number().optional(),
});
export type Costs = z.infer<typeof costsSchema>;

export const trialSchema = z.object({
  /** From 1, in the order in which the trials began. It stays, whatever is resumed or left out. */
  number: z.number(),
  params: configurationSchema,
  outcome: z.enum(Object.keys(OUTCOMES) as Outcome[]),
  /** The device's time for the job's steps. Only a correct candidate has one. */
  medianNs: z.number().optional(),
  /** Each timed run. A clear loser gets only one. */
  timesNs: z.array(z.number()).readonly().optional(),
  /** Why the outcome is not `ok`. */
  problem: z
    .custom<Problem>((value) => typeof (value as Problem | null)?.message === 'string')
    .optional(),
  ...costsSchema.shape,
  /** The trial that ran the same program in the same way. This one has its figures, and did not run. */
  sameAs: z.number().optional(),
  /** Digests of what it runs. Candidates that share one are the same program. */
  identities: z.array(z.string()).readonly().optional(),
  buildMs: z.number().optional(),
  /** When it ended, in the time spent searching. A resumed search counts on. */
  atMs: z.number(),
});
export type Trial = Readonly<z.infer<typeof trialSchema>>;

/** One of the fastest candidates, measured again at length. */
export const finalistSchema = z.object({
  params: configurationSchema,
  medianNs: z.number(),
  /** The confidence interval of the median. */
  lowNs: z.number(),
  highNs: z.number(),
  samples: z.number(),
  /** The range of the middle half of its times, over their median. */
  spread: z.number().optional(),
});
export type Finalist = Readonly<z.infer<typeof finalistSchema>>;

/** The fastest other candidate and the job as it stood, measured in turns. */
export const turnsSchema = z.object({
  params: configurationSchema,
  /** The job's own values then. */
  against: configurationSchema.optional(),
  /** Of the candidate. */
  verdict: z.enum(['faster', 'slower', 'same', 'unclear']),
  /** The job's time over the candidate's, and its confidence interval. */
  speedUp: z.number(),
  interval: z.tuple([z.number(), z.number()]).readonly(),
  pairs: z.number(),
  medianNs: z.number(),
  baselineNs: z.number(),
});
export type Turns = Readonly<z.infer<typeof turnsSchema>>;

/** Why a search began no more trials. */
export type Ending = 'complete' | 'trials' | 'seconds' | 'scarce' | 'stopped';

export interface Best {
  readonly params: Configuration;
  readonly medianNs: number;
  /** What Apply changes in the job. */
  readonly edits: readonly JobEdit[];
}

export interface TuneProgress {
  readonly phase: 'preparing' | 'searching' | 'finalists';
  /** Absent while preparing. */
  readonly space?: SpaceSummary;
  /** Of several searches, the one that this is about. Another one's trials start from its first. */
  readonly device?: ListedDevice;
  /** How many devices are in the search now. */
  readonly devices?: number;
  /** What is wrong with the knobs. It comes once, before the first trial. */
  readonly problems?: readonly Problem[];
  /** The trials since the last progress. The resumed ones come first. */
  readonly trials: readonly Trial[];
  readonly done: number;
  /** How many trials there will be. Under a time budget it is an estimate. */
  readonly total?: number;
  readonly remainingMs?: number;
  readonly best?: Best;
  /** Those of an earlier search, for as long as `best` is one of them. */
  readonly finalists?: readonly Finalist[];
}

/** A search that was stopped has all of this too, as far as it got. */
export interface TuneReport extends Report {
  readonly space?: SpaceSummary;
  /** In the order tried. */
  readonly results: readonly Trial[];
  /** How many of them come from the saved results. */
  readonly resumed: number;
  /** The fastest first. */
  readonly finalists: readonly Finalist[];
  /** The job's own configuration competes, whether or not it is in the space. */
  readonly best?: Best;
  /** The job's own value for each axis. Absent where it leaves a local size to the driver. */
  readonly current?: Configuration;
  /** The time of the job as it stands, if it is correct. */
  readonly baselineNs?: number;
  /** The confidence interval of that time. */
  readonly baselineIntervalNs?: readonly [number, number];
  /** What the speed-up rests on. */
  readonly turns?: Turns;
  /** Absent from a plan, and after an error. */
  readonly ended?: Ending;
  /** For Apply on any trial: where in the job each axis's value goes. */
  readonly targets?: Targets;
  /** The file that the results are saved in. */
  readonly savedIn?: string;
  /** The equal devices that shared the search. */
  readonly devices?: readonly DeviceShare[];
  /** The searches of unlike devices. The status and the problems here are those of all. */
  readonly others?: readonly TuneReport[];
}

export type Targets =
  | { readonly kind: 'params' }
  | {
      readonly kind: 'local';
      /** Each `local` to set, and the axis for each of its dimensions. */
      readonly launches: readonly { path: JobEdit['path']; axes: readonly string[] }[];
    };

/** The edits that make a configuration the job's own. */
export function editsFor(targets: Targets, params: Configuration): JobEdit[] {
  if (targets.kind === 'params') {
    return Object.entries(params).map(([name, value]) => ({ path: ['params', name], value }));
  }
  return targets.launches.map(({ path, axes }) => ({
    path,
    value: axes.map((name) => params[name]),
  }));
}

/** `BM=64 BN=128` */
export const formatConfiguration = (params: Configuration): string =>
  Object.entries(params)
    .map(([name, value]) => `${name}=${value}`)
    .join(' ');

export const sameConfiguration = (a: Configuration, b: Configuration | undefined): boolean =>
  !!b && Object.entries(a).every(([name, value]) => b[name] === value);

export const EXPORT_FORMATS = {
  csv: { title: 'CSV', extension: 'csv' },
  t4: { title: 'T4 results', extension: 'json' },
} as const;
export type TuneExportFormat = keyof typeof EXPORT_FORMATS;

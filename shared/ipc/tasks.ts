import type * as z from 'zod';
import { assemblyRequestSchema, type AssemblyReport } from '../assembly/model';
import type { AgainstReport } from '../bench/against';
import { benchRequestSchema, type BenchProgress } from '../bench/model';
import { captureRequestSchema, type CaptureProgress, type CaptureReport } from '../capture/model';
import { checkRequestSchema, type CheckReport, type CheckProgress } from '../check/model';
import { compareRequestSchema, type CompareReport, type CompareProgress } from '../compare/model';
import {
  debugRequestSchema,
  launchWatchRequestSchema,
  type DebugReport,
  type LaunchWatchReport,
} from '../debug/model';
import { exportRequestSchema, type ExportReport } from '../export';
import { versionsRequestSchema, type VersionsReport } from '../history/versions';
import {
  navigateRequestSchema,
  type InactiveReport,
  type NavigateReport,
} from '../language/navigation';
import { peaksRequestSchema, type PeaksReport, type PeaksProgress } from '../peaks/model';
import { profileRequestSchema, type ProfileProgress, type ProfileReport } from '../profile/model';
import {
  jobRequestSchema,
  editorBuildSchema,
  type InspectReport,
  type Report,
  type RunReport,
  type RunProgress,
  type EditorBuildReport,
  type GuessReport,
  type StringsReport,
} from '../task';
import { allocateTrace } from '../trace/columns';
import { tuneDevicesSchema } from '../tune/devices';
import { knobsRequestSchema, type KnobsReport } from '../tune/knobs';
import { tuneRequestSchema, type TuneReport, type TuneProgress } from '../tune/model';
import type { Channel } from './channel';

/** All that the main process and the window need to know of a task. */
export interface TaskRow<Request, R extends Report, Progress> extends Channel<
  Request,
  R,
  Progress
> {
  /** As in "Bench failed". A `background` task needs none. */
  readonly title?: string;
  /** What the status bar says while it goes, unless its progress says more. */
  readonly activity?: string;
  /** It starts by itself and a newer one replaces it. The others take turns under Stop. */
  readonly background?: boolean;
  /** Its request names no job, so it waits for no build. */
  readonly jobless?: boolean;
  /** Completes the report of a request that was refused before the task began. */
  readonly empty: Omit<R, keyof Report>;
  /** The user's paths in a request, other than its job's. The window must have access to them. */
  paths?(request: Request): readonly string[];
}

const task =
  <R extends Report, Progress = never>() =>
  <Request>(
    request: z.ZodType<Request>,
    row: Omit<TaskRow<Request, R, Progress>, 'request'>,
  ): TaskRow<Request, R, Progress> => ({ request, ...row });

const NO_CHANGES = { figures: [], changes: [], notes: [] };
const NO_TRIALS = { results: [], resumed: 0, finalists: [] };

/** Every task, under the name of its IPC channel. `engine/tasks/index.ts` has the function of each. */
export const TASKS = {
  'job.inspect': task<EditorBuildReport, 'begun'>()(editorBuildSchema, {
    background: true,
    empty: {},
    paths: ({ savedTexts = {} }) => Object.keys(savedTexts),
  }),
  'job.lint': task<InspectReport>()(jobRequestSchema, { background: true, empty: {} }),
  'job.guess': task<GuessReport>()(jobRequestSchema, { background: true, empty: {} }),
  'strings.inspect': task<StringsReport>()(jobRequestSchema, {
    background: true,
    empty: { kernels: [] },
  }),
  'navigate.ask': task<NavigateReport>()(navigateRequestSchema, {
    background: true,
    empty: {},
  }),
  'navigate.inactive': task<InactiveReport>()(jobRequestSchema, {
    background: true,
    empty: { inactive: [] },
  }),
  'job.run': task<RunReport, RunProgress>()(jobRequestSchema, {
    title: 'Run',
    empty: { printf: '', driverOutput: '', trace: allocateTrace(0), buffers: [], driverMs: 0 },
  }),
  'job.check': task<CheckReport, CheckProgress>()(checkRequestSchema, {
    title: 'Check',
    empty: { quick: false, native: false, leftOut: [], kernels: [], printf: '' },
  }),
  'debug.record': task<DebugReport>()(debugRequestSchema, {
    title: 'Recording',
    activity: 'Recording',
    empty: { steps: [], leftOut: [], printf: '' },
  }),
  'debug.watch': task<LaunchWatchReport>()(launchWatchRequestSchema, {
    title: 'Watch',
    activity: 'Watching the launch',
    empty: {},
  }),
  'job.compare': task<CompareReport, CompareProgress>()(compareRequestSchema, {
    title: 'Compare',
    empty: { outcomes: [] },
  }),
  'bench.run': task<AgainstReport, BenchProgress>()(benchRequestSchema, {
    title: 'Bench',
    activity: 'Measuring',
    empty: { printf: '' },
  }),
  'profile.run': task<ProfileReport, ProfileProgress>()(profileRequestSchema, {
    title: 'Profile',
    activity: 'Profiling',
    empty: {},
  }),
  'history.compare': task<VersionsReport>()(versionsRequestSchema, {
    background: true,
    empty: NO_CHANGES,
  }),
  // The same, but it runs kernels, and so takes its turn under Stop.
  'history.profile': task<VersionsReport>()(versionsRequestSchema, {
    title: 'Profile',
    activity: 'Profiling two versions',
    empty: NO_CHANGES,
  }),
  'tune.plan': task<TuneReport>()(jobRequestSchema.extend(tuneDevicesSchema.shape), {
    background: true,
    empty: NO_TRIALS,
  }),
  'tune.knobs': task<KnobsReport>()(knobsRequestSchema, {
    background: true,
    empty: { knobs: [] },
  }),
  'tune.run': task<TuneReport, TuneProgress>()(tuneRequestSchema, {
    title: 'Tuning',
    activity: 'Tuning',
    empty: NO_TRIALS,
  }),
  'peaks.measure': task<PeaksReport, PeaksProgress>()(peaksRequestSchema, {
    title: 'Peaks',
    activity: 'Measuring peaks',
    jobless: true,
    empty: {},
  }),
  'peaks.remembered': task<PeaksReport>()(peaksRequestSchema, {
    background: true,
    jobless: true,
    empty: {},
  }),
  'assembly.build': task<AssemblyReport>()(assemblyRequestSchema, {
    background: true,
    empty: {},
  }),
  'capture.run': task<CaptureReport, CaptureProgress>()(captureRequestSchema, {
    title: 'Capture',
    jobless: true,
    empty: { kernels: [], findings: [] },
    paths: ({ out, replace }) => (replace ? [out, replace] : [out]),
  }),
  'export.write': task<ExportReport>()(exportRequestSchema, {
    title: 'Export',
    activity: 'Exporting',
    empty: { folder: '', files: [], conflicts: [] },
    paths: ({ out }) => [out],
  }),
};

export type TaskName = keyof typeof TASKS;

import * as z from 'zod';
import type { ListedDevice } from './device/model';
import type { Inferred } from './job/guess';
import type { Shapes } from './job/shapes';
import type { KernelInfo } from './kernel';
import type { Problem } from './problem';
import type { Resources } from './resources/model';
import type { BufferInfo } from './results/model';
import type { Trace } from './trace/model';
import type { StepWork } from './trace/work';

export const DEFAULT_TIMEOUT_SECONDS = 60;
export const MAX_TIMEOUT_SECONDS = 7 * 24 * 3600;

/** Names a job and how to run it. Every task on a job starts from one. */
export const jobRequestSchema = z.strictObject({
  /** A job file, or a bare kernel source whose arguments are then inferred. */
  file: z.string().min(1),
  /** Unsaved text by absolute path. It stands in for the file, which need not exist. */
  texts: z.record(z.string(), z.string()).optional(),
  /** A device filter, in place of the job's own. */
  device: z.string().optional(),
  /** One listed device, in place of any filter. */
  deviceKey: z.string().optional(),
  /** Of a bare source, the kernel to run; of a job, the only kernel whose launches run. */
  kernel: z.string().optional(),
  /** New values for the job's params. */
  set: z.record(z.string(), z.string()).optional(),
  /** Build options, after the job's own. */
  options: z.string().optional(),
  /** `false` runs with no guard bands, and no warnings about the outputs. For Run, Bench and Tune. */
  guards: z.boolean().optional(),
  /** Buffers that the caller will read afterwards. A name that the job lacks is refused at once. */
  keep: z.array(z.string()).optional(),
  /** In seconds. */
  timeout: z.number().positive().max(MAX_TIMEOUT_SECONDS).optional(),
});
export type JobRequest = z.infer<typeof jobRequestSchema>;

export const timeoutOf = (request: Pick<JobRequest, 'timeout'>): number =>
  request.timeout ?? DEFAULT_TIMEOUT_SECONDS;

/** What a task's caller gives it, to follow it and to stop it. */
export interface TaskContext<Progress = never> {
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: Progress) => void;
}

/** A task never throws: whatever happens, it reports. */
export interface Report {
  readonly status: 'ok' | 'failed';
  /** The caller stopped it. The status is then `failed`, with no error among the problems. */
  readonly stopped?: boolean;
  readonly device?: ListedDevice;
  readonly problems: readonly Problem[];
}

export interface BuildSummary {
  /** The driver's log, with the user's own file names and lines. */
  readonly log: string;
  readonly ms: number;
  /** The worker had this very program already, so the driver was not called. */
  readonly reused: boolean;
  /** Empty if the build failed. */
  readonly kernels: readonly KernelInfo[];
  /** The program's other kernels, which the driver built but would not create. */
  readonly refused?: readonly string[];
  /** What the job's data files gave, if it leaves shapes to them. */
  readonly shapes?: Shapes;
}

export interface InspectReport extends Report {
  readonly build?: BuildSummary;
  /** By kernel, if the task was asked for them. */
  readonly resources?: Readonly<Record<string, Resources>>;
  /** Of a bare source: the job that it was given. */
  readonly inferred?: Inferred;
  /** Its id in the job's history, if it was kept there. */
  readonly entry?: number;
}

/** Its problems say where the body contradicts the job. */
export interface GuessReport extends Report {
  /** For the kernel of a job that has one launch. */
  readonly inferred?: Inferred;
}

/** Of the kernel strings that a job's host files have beside its own. */
export interface StringsReport extends Report {
  readonly kernels: readonly KernelInfo[];
}

/** Asks for the build that gives the editor its diagnostics and the job its kernels. */
export const editorBuildSchema = jobRequestSchema.extend({
  /** More edits may follow, so the build waits for a pause. */
  typing: z.boolean().optional(),
  /** Sources that were edited before their first build, as they were opened. */
  savedTexts: jobRequestSchema.shape.texts,
});
export type EditorBuildRequest = z.infer<typeof editorBuildSchema>;

/** It is `stopped` if a newer build replaced it. */
export interface EditorBuildReport extends InspectReport {
  /** Of the build with `savedTexts`, which tells what the edits changed. */
  readonly saved?: InspectReport;
}

export interface RunProgress {
  readonly phase: 'starting' | 'building' | 'preparing' | 'running' | 'checking' | 'retracing';
  /** The events since the last progress. Its `commands` are only the new ones. */
  readonly events?: Trace;
}

/** What remains of one execution of a job. */
export interface RunOutput {
  /** As far as it got. */
  readonly trace?: Trace;
  /** Names the buffers' contents in later requests. Absent if it left none. */
  readonly resultId?: string;
}

export interface RunReport extends InspectReport, RunOutput {
  readonly printf: string;
  /** What the driver wrote to its standard error. */
  readonly driverOutput: string;
  readonly trace: Trace;
  readonly buffers: readonly BufferInfo[];
  /** The wall time spent inside the driver's calls to build, enqueue and wait. */
  readonly driverMs: number;
  /** Of each step that launched a kernel. */
  readonly work?: readonly StepWork[];
}

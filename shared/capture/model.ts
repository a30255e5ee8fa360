import * as z from 'zod';
import { formatCount, plural } from '../format';
import { MAX_TIMEOUT_SECONDS, type Report } from '../task';
import type { Finding } from '../trace/findings';

/** In a capture's folder. */
export const MANIFEST_FILE = 'capture.json';
export const TRACE_FILE = 'timeline.trace.json';

export const captureRequestSchema = z.strictObject({
  /** The program and its arguments. No shell reads them. */
  command: z.array(z.string()).min(1),
  /** Where it starts, if not where we did. */
  folder: z.string().min(1).optional(),
  /** Added to our own. */
  environment: z.record(z.string(), z.string()).optional(),
  /** The folder to write. */
  out: z.string().min(1),
  /** The only kernel that gets jobs. */
  kernel: z.string().min(1).optional(),
  /** Which launch of a kernel, from 1, in place of the first of each build. */
  launch: z.int().positive().optional(),
  /** `false` copies no buffers. */
  data: z.boolean().optional(),
  /** An earlier capture's folder, whose edits go into the application. */
  replace: z.string().min(1).optional(),
  /** Refuses the application's binaries, so that it builds from its sources. */
  fromSource: z.boolean().optional(),
  /** Of the recording, in bytes. */
  limit: z.number().positive().optional(),
  /** Ends the application after so many seconds. */
  timeout: z.number().positive().max(MAX_TIMEOUT_SECONDS).optional(),
  /** A filter for the jobs' device, in place of the one that the application used. */
  device: z.string().optional(),
});
export type CaptureRequest = z.infer<typeof captureRequestSchema>;

export type CaptureCounts = Readonly<Record<'launches' | 'builds' | 'failures' | 'chosen', number>>;

export interface CaptureProgress {
  readonly phase: 'preparing' | 'running' | 'reading' | 'writing';
  readonly counts?: CaptureCounts;
  /** What the application wrote since the last progress, where it has no terminal. */
  readonly output?: string;
  /** How many of the chosen launches have their job. */
  readonly written?: number;
}

const timesShape = { launches: z.int().min(0), totalNs: z.number().min(0) };

/** A kernel's figures, as a capture's folder keeps them. */
export const kernelFiguresSchema = z.object({
  name: z.string(),
  ...timesShape,
  /** Launches that have no times, and so are not in the total. */
  untimed: z.int().optional(),
  /** In the capture that `replace` names. */
  before: z.object(timesShape).optional(),
  /** How many launches ran with the edited source, and with the edited local size. */
  replaced: z.object({ source: z.int(), local: z.int() }).optional(),
});
export type KernelFigures = z.infer<typeof kernelFiguresSchema>;

export interface CapturedKernel extends KernelFigures {
  readonly jobs: readonly string[];
  /** Which of the kernel's launches each job is, from 1. */
  readonly jobLaunches: readonly number[];
}

export interface CaptureReport extends Report {
  /** The one that was written. */
  readonly folder?: string;
  readonly command?: readonly string[];
  /** Where the application started. */
  readonly startedIn?: string;
  /** As a shell gives it: after a signal, 128 and the signal's number. */
  readonly exitCode?: number;
  readonly signal?: string;
  /** Its path. */
  readonly trace?: string;
  /** With the most time first. */
  readonly kernels: readonly CapturedKernel[];
  readonly findings: readonly Finding[];
}

export const countsText = ({ launches, builds, failures, chosen }: CaptureCounts): string =>
  [
    plural(launches, 'launch', 'launches'),
    plural(builds, 'build'),
    plural(failures, 'failed call'),
    `${formatCount(chosen)} chosen for jobs`,
  ].join(' · ');

export function activityOf({ phase, counts, written = 0 }: CaptureProgress): string {
  if (phase === 'writing') return `Replaying launch ${written + 1} of ${counts?.chosen ?? 1}`;
  return { preparing: 'Preparing', running: 'Capturing', reading: 'Reading the recording' }[phase];
}

/** `source`, `local size in 3 of 8`, or nothing. */
export function replacedText({ replaced, launches }: KernelFigures): string {
  const part = (what: string, count = 0) =>
    count ? (count < launches ? `${what} in ${count} of ${launches}` : what) : [];
  return [part('source', replaced?.source), part('local size', replaced?.local)].flat().join(', ');
}

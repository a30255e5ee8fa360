import * as z from 'zod';
import type { Figures } from '../peaks/model';
import type { Precision } from '../peaks/roofline';
import type { Resources } from '../resources/model';
import { jobRequestSchema, type InspectReport, type RunProgress } from '../task';

/** The hardware that Profile can model. `engine/counting/hardware.ts` has a row for each. */
export const MODELS = { nvidia: 'NVIDIA', amd: 'AMD', intel: 'Intel', cpu: 'CPU' } as const;
export type ModelName = keyof typeof MODELS;
export const MODEL_NAMES = Object.keys(MODELS) as ModelName[];

export const profileRequestSchema = jobRequestSchema.extend({
  /** In place of the one that follows the device. */
  model: z.enum(MODEL_NAMES).optional(),
});
export type ProfileRequest = z.infer<typeof profileRequestSchema>;

/** How a figure is known. */
export type Basis = 'measured' | 'counted' | 'modelled' | 'guessed';

export const OPERATIONS = {
  fp32: 'fp32 operations',
  fp64: 'fp64 operations',
  integer: 'Integer operations',
  special: 'Special functions',
  atomics: 'Atomics',
  barriers: 'Barriers',
} as const;
export type OperationKind = keyof typeof OPERATIONS;
export type Operations = Record<OperationKind, number>;

/** What all the work-items of one launch do, as the source is written. */
export interface Work extends Readonly<Operations> {
  /** Of buffers and images. */
  readonly bytesRead: number;
  readonly bytesWritten: number;
  /** Each byte counts once if it is read, and once if it is written. */
  readonly distinctBytes: number;
  readonly localBytes: number;
}

/** What was counted of a kernel's launches. The figures are scaled up to the whole. */
export interface Sample {
  readonly launches: readonly [counted: number, of: number];
  readonly groups: readonly [counted: number, of: number];
  /** Lanes, sectors and conflicts come from only some passes of its long loops. */
  readonly somePasses: boolean;
}

/** Sums over one run of the job. */
export interface LineProfile {
  readonly file: string;
  readonly line: number;
  /** Work-items' passes: those of its most often run statement. */
  readonly executions: number;
  /** From 0 to 1. */
  readonly activeLanes: number;
  readonly sectors: number;
  readonly idealSectors: number;
  /** Local memory's extra passes. */
  readonly bankConflicts: number;
  /** Its part of the modelled time, from 0 to 1. */
  readonly heat: number;
}

export const CAUSES = {
  bandwidth: 'Bandwidth',
  arithmetic: 'Arithmetic',
  special: 'Special functions',
  access: 'Access pattern',
  conflicts: 'Bank conflicts',
  divergence: 'Divergence',
  atomics: 'Atomics',
  occupancy: 'Occupancy',
  work: 'Too little work',
  unknown: 'Not known',
} as const;
export type Cause = keyof typeof CAUSES;

export interface ProfileFinding {
  readonly cause: Cause;
  readonly file: string;
  readonly line: number;
  /** The evidence. */
  readonly message: string;
  readonly cure: string;
  /** The part of the kernel's time that the cure could save, by the model. */
  readonly saving?: number;
  /** Absent where the device only stands in for the model's. */
  readonly savingNs?: number;
}

export interface Verdict {
  readonly cause: Cause;
  /** The evidence points to it, but leaves room for another. */
  readonly tentative?: boolean;
  readonly message: string;
}

/** How much of the time one part of the device is busy. */
export interface Share {
  readonly title: string;
  readonly share: number;
  /** Such as the rate and the peak. */
  readonly detail?: string;
  readonly basis: Basis;
}

/** The launches of one step. Times and counts are those of one launch. */
export interface KernelProfile {
  /** As in Bench: `scan (steps[1])` where several steps launch the kernel. */
  readonly name: string;
  readonly kernel: string;
  readonly launches: number;
  /** Of the plain kernel. */
  readonly medianNs: number;
  readonly items?: number;
  readonly resources?: Resources;
  readonly work?: Work;
  readonly precision?: Precision;
  /** Absent where all was counted. */
  readonly sample?: Sample;
  readonly shares: readonly Share[];
  readonly verdict: Verdict;
  /** The one that could save most is first. */
  readonly findings: readonly ProfileFinding[];
}

export interface ModelSummary {
  readonly name: ModelName;
  readonly lanes: number;
  readonly sectorBytes: number;
  readonly banks: number;
  /** Its counts have been held to a hardware profiler's. */
  readonly checked: boolean;
  /** The device that is modelled, where the one that ran only stands in for it. */
  readonly standsFor?: string;
}

export interface Profile {
  readonly model: ModelSummary;
  readonly kernels: readonly KernelProfile[];
  readonly lines: readonly LineProfile[];
  /** The text of each file that has lines, by its path. */
  readonly sources: Readonly<Record<string, string>>;
  /** The device's, if they are remembered. */
  readonly peaks?: Figures;
  /** What was left out or assumed, a sentence each. */
  readonly notes: readonly string[];
}

export interface ProfileReport extends InspectReport {
  /** With no lines if nothing could be counted. A warning then says why. */
  readonly profile?: Profile;
}

export interface ProfileProgress {
  readonly phase: RunProgress['phase'] | 'counting';
}

import * as z from 'zod';
import type { ListedDevice } from './device/model';
import type { Init, Job } from './job/schema';
import type { KernelInfo } from './kernel';
import type { JobPath } from './problem';
import { jobRequestSchema, type Report } from './task';
import type { ImageLayout } from './types/image';
import type { ClType } from './types/model';

export const TARGETS = {
  c: {
    title: 'C',
    main: 'main.c',
    needs: "OpenCL's headers and loader",
    command: 'cc main.c -lOpenCL -lm && ./a.out',
  },
  python: {
    title: 'Python',
    main: 'main.py',
    needs: 'NumPy and PyOpenCL',
    command: 'python3 main.py',
  },
} as const;
export type Target = keyof typeof TARGETS;
export const TARGET_NAMES = Object.keys(TARGETS) as [Target, ...Target[]];

/** A host program, or the winners of the job's searches. */
export const EXPORTS = [...TARGET_NAMES, 'winners'] as const;
export type ExportKind = (typeof EXPORTS)[number];

/** Other systems spell the commands in their own ways. */
export const howToUse = (to: ExportKind): string =>
  to === 'winners'
    ? 'Include the header in C or C++, and look a winner up by the name of the device and the size.'
    : `It needs ${TARGETS[to].needs}. On Linux, run it there with: ${TARGETS[to].command}`;

export const KERNEL_FOLDER = 'kernels';
export const DATA_FOLDER = 'data';

export const exportRequestSchema = jobRequestSchema.extend({
  to: z.enum(EXPORTS),
  /** The folder to write to. It is made if it is not there. */
  out: z.string().min(1),
  /** Replaces files that are there with other contents. */
  force: z.boolean().optional(),
});
export type ExportRequest = z.infer<typeof exportRequestSchema>;

export interface ExportReport extends Report {
  /** Absolute. */
  readonly folder: string;
  /** What the folder now holds of the export, the program first. Paths are relative to it. */
  readonly files: readonly string[];
  /** The files that were in the way. If there are any, nothing was written. */
  readonly conflicts: readonly string[];
}

/** What only a device can tell about one of a job's buffers. */
export interface BufferLayout {
  readonly type: ClType;
  readonly image?: ImageLayout;
  /** An image of a format that kernels can't write. */
  readonly readOnly?: boolean;
  /** It is shared virtual memory, or lies in some. */
  readonly svm?: boolean;
}

export interface Macro {
  /** The preprocessor's line as the job builds with it. */
  readonly line: string;
  /** The same with its `${…}` expressions, where they are to follow the params. */
  readonly template?: string;
}

/** What the compiler is given in one call. */
export interface ExportedUnit<Define = Macro> {
  readonly macros: readonly Define[];
  /** As the program finds them. */
  readonly sources: readonly string[];
  readonly options: readonly string[];
}

/** One of a job's OpenCL programs. The main one has no name. */
export type ExportedProgram<Define = Macro> = { readonly name?: string } & (
  | { readonly unit: ExportedUnit<Define> }
  | { readonly units: readonly ExportedUnit<Define>[]; readonly options: readonly string[] }
  | { readonly binary: string; readonly spirv: boolean; readonly options: readonly string[] }
);

/** All that a program is written from. The job has been checked on the device. */
export interface ExportPlan {
  readonly name: string;
  readonly job: Job;
  readonly device: Pick<ListedDevice, 'name'>;
  readonly kernels: readonly KernelInfo[];
  readonly buffers: Readonly<Record<string, BufferLayout>>;
  readonly programs: readonly ExportedProgram[];
  /** The only kernel to launch. */
  readonly kernel?: string;
}

/** Contents that the program reads from a file, as the device holds them. */
export interface DataFile extends BufferLayout {
  /** As the program finds it. */
  readonly file: string;
  readonly name: string;
  readonly shape: readonly number[];
  readonly spec: Init;
  readonly path: JobPath;
  readonly rounded: boolean;
}

// What the probes, the record and the reader of expressions agree on.
import type { SourceLine } from '../../../shared/debug/model';
import { allSteps } from '../../../shared/job/dependencies';
import type { Job } from '../../../shared/job/schema';
import type { ScalarName } from '../../../shared/types/model';
import type { AddressSpace } from '../../clang/tree';

export interface Member {
  readonly name: string;
  readonly offset: number;
  readonly type: ValueType;
}

/** Unlike the types of a job's buffers, these have pointers. */
export type ValueType = { readonly name: string; readonly size: number } & (
  | { readonly kind: 'scalar'; readonly scalar: ScalarName; readonly bool?: boolean }
  | { readonly kind: 'vector'; readonly scalar: ScalarName; readonly width: number }
  | { readonly kind: 'array'; readonly element: ValueType; readonly length: number }
  | { readonly kind: 'struct'; readonly fields: readonly Member[] }
  | { readonly kind: 'pointer'; readonly target: ValueType; readonly space: AddressSpace }
  /** An image, a sampler, `void`, or a struct behind a pointer in itself. */
  | { readonly kind: 'opaque' }
);

export type TypeOf<Kind extends ValueType['kind']> = Extract<ValueType, { kind: Kind }>;

export interface Variable {
  readonly name: string;
  readonly type: ValueType;
  readonly space: AddressSpace;
  /** Of a kernel's parameter: its place among them. */
  readonly argument?: number;
  /** Of a pointer that leads into only one memory: that. */
  readonly origin?: number;
}

/** A `memory` is a variable's id, or minus the id of the kernel's parameter that points to it. */
export interface Location {
  readonly memory: number;
  readonly offset: number;
}

/** What comes before a statement, before a loop's test or step, or at a function's last brace. */
export interface StepSite {
  readonly kind: 'step';
  /** In `Symbols.lines`. */
  readonly line: number;
  /** The number of the last line of the statement, without those in its body. */
  readonly through: number;
  readonly scope: readonly number[];
  readonly declares: readonly number[];
  /** The names of the variables that it has in it. */
  readonly uses: readonly string[];
  /** The loops that it is in, from the outermost, and how many of the last begin a pass with it. */
  readonly loops: readonly number[];
  readonly opens: number;
  /** It is a `goto` that jumps back. */
  readonly repeats: boolean;
}

export interface AccessSite {
  readonly kind: 'write' | 'read' | 'fault';
  readonly space: AddressSpace;
  /** The function that makes it. Absent for the passing of an argument. */
  readonly within?: string;
  readonly atomic?: boolean;
  /** Of a write: what is written. */
  readonly type?: ValueType;
  /** Of a fault, such as `writes`. */
  readonly verb?: string;
}

export interface EnterSite {
  readonly kind: 'enter';
  readonly name: string;
  /** The function's first and last. */
  readonly lines: readonly [number, number];
  readonly declares: readonly number[];
}

export type Site =
  | StepSite
  | AccessSite
  | EnterSite
  /** Gives the address and the size of a variable, or of what is `behind` it. */
  | { readonly kind: 'placed'; readonly behind: boolean }
  | { readonly kind: 'leave' | 'meeting' | 'cut' };

/** What expressions can name, beside variables. */
export interface Names {
  readonly types: Readonly<Record<string, ValueType>>;
  /** `#define` lines. Enumerators are among them. */
  readonly defines: readonly string[];
}

export interface KernelSymbols {
  readonly file: string;
  /** Those that it can reach. */
  readonly lines: readonly number[];
  /** The places of the arguments through which it can't write. */
  readonly readOnly: readonly number[];
  /** No work-group can affect another, unless two arguments lie in one buffer. */
  readonly independent: boolean;
}

/** Some bytes of the buffer or the image that a kernel's argument stands for. */
export interface Element {
  readonly argument: number;
  readonly offset: number;
  readonly size: number;
}

/** What gives one program's events their meaning. */
export interface Symbols extends Names {
  readonly sites: readonly Site[];
  readonly variables: Readonly<Record<number, Variable>>;
  /** The variables outside all functions. */
  readonly globals: readonly number[];
  readonly lines: readonly SourceLine[];
  /** By the job's names. */
  readonly kernels: Readonly<Record<string, KernelSymbols>>;
}

/** The record is 32-bit words: a head, and then the events. */
export const HEAD = {
  events: 0,
  /** How much of the spare room is taken. */
  spent: 1,
  /** The number of events when that ran out, with its bits turned over. */
  lost: 2,
  words: 4,
};

/**
 * An event's words: its site, with the number of its bytes and `SHARED` above; the work-item, with
 * a variable's id above; an offset of 64 bits; and up to 8 bytes.
 */
export const EVENT = { words: 6, sites: 2 ** 24, bytesShift: 24, shared: 2 ** 31, idShift: 16 };

/** The site of the event that says that a work-item has used its room up. */
export const CUT_SITE = 0;

/** The line at which the statement on a line begins, among `Symbols.lines`. */
export function lineIn({ lines, sites }: Symbols, { file, line }: Partial<SourceLine>) {
  const own = lines.findIndex((one) => one.file === file && one.line === line);
  if (own >= 0) return own;
  const covers = (site: Site): site is StepSite =>
    site.kind === 'step' &&
    site.through >= line! &&
    lines[site.line]!.file === file &&
    lines[site.line]!.line < line!;
  return sites.find(covers)?.line;
}

/** The steps that launch a kernel, in the order of the job. */
export const launchSteps = ({ steps }: Job) =>
  allSteps(steps).flatMap(({ step, path }) =>
    'kernel' in step
      ? { kernel: step.kernel, path }
      : 'task' in step
        ? { kernel: step.task, path }
        : [],
  );

export const RECORD_GONE =
  'The record is gone: a later one replaced it, or the worker that held it ended. Record again.';

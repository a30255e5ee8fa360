import type { KernelFigures } from '../../../../shared/capture/model';
import type { Finding } from '../../../../shared/trace/findings';
import type { ArgumentLimits, Geometry } from '../../../rules/model';
import type { Kind } from './records';

export interface SeenDevice {
  readonly name: string;
  readonly platform: string;
  readonly limits: ArgumentLimits;
}

/** One source, as it was given to the compiler. */
export interface Unit {
  /** Of the source alone. */
  readonly key: string;
  readonly text: Uint8Array;
  readonly options: string;
  /** The application's working folder. */
  readonly folder: string;
  /** By the paths under which they were found. */
  readonly headers: Readonly<Record<string, string>>;
  /** Those given to `clCompileProgram`, by name. */
  readonly embedded: Readonly<Record<string, string>>;
  /** Of a job's source, which has a place and may have macros apart from its options. */
  readonly path?: string;
  readonly defines?: Readonly<Record<string, string>>;
}

/** A program with its options. With neither units nor a binary, it was not seen being made. */
export interface SeenBuild {
  /** By which the library knows it: as this build, and as each binary that came of it. */
  readonly keys: readonly string[];
  readonly units: readonly Unit[];
  /** Present if the units were compiled apart. */
  readonly linkOptions?: string;
  readonly binary?: { readonly bytes: Uint8Array; readonly il: boolean; readonly options: string };
  /** The application set constants of the SPIR-V. */
  readonly specialised?: boolean;
}

/** A buffer, an image, a pipe or an SVM allocation, as an argument. */
export interface SeenMemory {
  readonly id: number;
  readonly kind: 'buffer' | 'image' | 'pipe' | 'svm';
  /** The object that it is a part of, or itself, and where it begins there. */
  readonly root: number;
  readonly origin: number;
  /** Of an SVM pointer, from the allocation's start. */
  readonly offset: number;
  /** Of an image, packed. */
  readonly size: number;
  readonly image?: Readonly<Record<'type' | 'order' | 'channel' | 'rowPitch', number>> & {
    readonly region: readonly number[];
  };
  /** The function that made it of another API's object. */
  readonly sharedBy?: string;
}

export interface SeenArgument {
  /** `empty` is a size with no value: `__local` memory, or a null pointer. */
  readonly form: 'unset' | 'value' | 'empty' | 'pointer';
  readonly size: number;
  readonly bytes: Uint8Array;
  /** It was set to an object that had been released by the launch. */
  readonly released: boolean;
  readonly memory?: SeenMemory;
  readonly sampler?: readonly number[];
}

export interface SeenKernel {
  readonly name: string;
  /** Its id among the builds. */
  readonly build: number;
  /** The key in the plan of the edited program that it was made from. */
  readonly replacedBy?: string;
}

export interface SeenLaunch extends Geometry {
  readonly kernel: SeenKernel;
  /** Among the launches of kernels of this name, from 1. */
  readonly number: number;
  readonly device?: SeenDevice;
  readonly args: readonly SeenArgument[];
  /** The application declared SVM pointers beyond the arguments. */
  readonly followsPointers: boolean;
  readonly task: boolean;
  /** Its local size is the edited one. */
  readonly resized: boolean;
  /** The files of each memory object's contents, by its id. */
  readonly before: Record<number, string>;
  readonly after: Record<number, string>;
  /** Whether it was seen to end without an error. */
  ended?: boolean;
  ns?: number;
}

/** Calls that failed alike. The details are of the first. */
export interface Failure {
  readonly call: string;
  readonly code: number;
  count: number;
  /** The command was enqueued, and ended with this code. */
  readonly late?: boolean;
  /** A command's label. */
  readonly label?: string;
  readonly kernel?: SeenKernel;
  readonly launch?: SeenLaunch;
  readonly build?: number;
  log?: string;
  /** The sizes of the memory objects among its arguments. */
  readonly sizes?: readonly number[];
  /** Its other arguments, by their letters in functions.h. */
  readonly given?: Readonly<Record<string, readonly (number | string)[]>>;
}

export interface Leak {
  readonly kind: Kind;
  count: number;
  bytes: number;
  /** The functions that made them, or the kernels' names. */
  readonly names: string[];
}

/** What was under way when a process ended. */
export interface Unfinished {
  readonly calls: string[];
  /** The first few, each with its number among its kernel's launches. */
  readonly launches: { readonly name: string; readonly number: number }[];
  launchCount: number;
}

/** All that the logs hold, other than the timeline. */
export interface Digest {
  readonly processes: number;
  readonly commands: number;
  /** Those past the limit of a trace. */
  readonly leftOut: number;
  /** The one with the most commands first. */
  readonly devices: readonly SeenDevice[];
  /** With the most time first. */
  readonly kernels: readonly KernelFigures[];
  readonly chosen: readonly SeenLaunch[];
  /** Those that anything here names. */
  readonly builds: Readonly<Record<number, SeenBuild>>;
  readonly failures: readonly Failure[];
  readonly leaks: readonly Leak[];
  readonly rebuilt: readonly { kernel?: string; count: number; ns: number }[];
  readonly unfinished: Unfinished;
  /** The functions that the application asked a platform for, whose calls are not seen. */
  readonly extensions: readonly string[];
  /** The logs of edited programs that did not build in the application. */
  readonly notReplaced: readonly string[];
  readonly findings: readonly Finding[];
}

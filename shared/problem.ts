/** Keys and indices from the root of a job file to one of its values. */
export type JobPath = readonly (string | number)[];

/** A page of the manual or a section of one, as a link in `docs/` names it. */
export type Topic = `${string}.md` | `${string}.md#${string}`;

export type ProblemKind =
  | 'input'
  | 'device'
  | 'build'
  | 'launch'
  | 'opencl'
  | 'crash'
  | 'timeout'
  | 'mismatch'
  | 'out-of-bounds'
  | 'race'
  | 'divergence'
  | 'uninitialized'
  | 'arithmetic';

/** Lines and columns count from 1. A column counts characters, not bytes or UTF-16 units. */
export interface Place {
  readonly file?: string;
  readonly line?: number;
  readonly column?: number;
  /** The column after the last character, on the same line. */
  readonly endColumn?: number;
}

/** Sets one value of a job file, or removes it when `value` is absent. */
export interface JobEdit {
  readonly path: JobPath;
  readonly value?: unknown;
}

export interface TextEdit extends Required<Place> {
  readonly text: string;
}

/** A change that cures a problem and can be applied as it stands. */
export interface Fix {
  readonly title: string;
  /** Of a fix whose value is a guess: what that goes by. */
  readonly reason?: string;
  readonly job?: readonly JobEdit[];
  readonly text?: readonly TextEdit[];
}

/** How a buffer differs from what was expected. What JSON has no number for is text. */
export interface Mismatch {
  readonly buffer: string;
  /** The number of elements outside the tolerance, of `length`. */
  readonly count: number;
  readonly length: number;
  /** Of the first of them: its flat index, its index on each axis, and the scalar within it. */
  readonly index: number;
  readonly position: readonly number[];
  readonly lane?: string;
  readonly actual: number | string;
  readonly expected: number | string;
  readonly worst: Readonly<Record<'absolute' | 'relative' | 'ulp', number | string>>;
}

/** Every failure and warning, from the engine to the editor, the Problems panel and the terminal. */
export interface Problem extends Place {
  readonly kind: ProblemKind;
  readonly severity: 'error' | 'warning';
  readonly message: string;
  /** Of a lint: the name by which it is switched off. */
  readonly rule?: string;
  /** The OpenCL error code and its name, where OpenCL has one for this. */
  readonly code?: number;
  readonly name?: string;
  /** The OpenCL function that returned the code. */
  readonly call?: string;
  /** The signal that ended the worker, or the name of Windows' exit code for it. */
  readonly signal?: string;
  /** The value of the job that the problem concerns. */
  readonly path?: JobPath;
  /** Likely causes and things to try, a sentence each. */
  readonly hints?: readonly string[];
  /** Where the manual explains it, if its other keys don't tell. */
  readonly manual?: Topic;
  readonly related?: readonly (Place & { readonly message: string })[];
  readonly fixes?: readonly Fix[];
  readonly mismatch?: Mismatch;
  /** Of a write to a guard band: the elements written, and how many the furthest lies outside. */
  readonly overrun?: Readonly<Record<'count' | 'first' | 'last' | 'distance', number>> & {
    readonly buffer: string;
    readonly kernel?: string;
  };
  /** The element of the results that it is about. */
  readonly element?: { readonly buffer: string; readonly index: number };
  /** How many reports of the checker it stands for. */
  readonly occurrences?: number;
  /** Of a check's finding: the work-item's global ids, and which of the job's launches, from 1. */
  readonly workItem?: {
    readonly kernel: string;
    readonly launch?: number;
    readonly id: readonly number[];
  };
}

export type ProblemDetails = Partial<Omit<Problem, 'kind' | 'message'>>;

/** Carries problems up the stack to the task that reports them. */
export class ProblemError extends Error {
  constructor(readonly problems: readonly Problem[]) {
    super(problems.map((problem) => problem.message).join('\n'));
  }
}

export function problem(kind: ProblemKind, message: string, details?: ProblemDetails): Problem {
  return { kind, severity: 'error', message, ...details };
}

export function fail(kind: ProblemKind, message: string, details?: ProblemDetails): never {
  throw new ProblemError([problem(kind, message, details)]);
}

export const isError = (problem: Problem): boolean => problem.severity === 'error';

export const asWarning = (problem: Problem): Problem => ({ ...problem, severity: 'warning' });

/** Without those that say the same at the same place. */
export function distinctProblems(problems: readonly Problem[]): Problem[] {
  const identityOf = ({ file, line, column, message }: Problem) =>
    JSON.stringify([file, line, column, message]);
  return [...new Map(problems.map((problem) => [identityOf(problem), problem])).values()];
}

export const messageOf = (error: unknown): string =>
  error instanceof Error ? error.message : String(error);

/** The problems behind anything thrown. An error that we did not foresee counts as a crash. */
export function problemsOf(error: unknown): readonly Problem[] {
  if (error instanceof ProblemError) return error.problems;
  return [problem('crash', `Internal error: ${messageOf(error)}`)];
}

/** Runs `action`, and gives `path` to each problem from it that has no place yet. */
export function at<T>(path: JobPath, action: () => T): T {
  try {
    return action();
  } catch (error) {
    if (!(error instanceof ProblemError)) throw error;
    throw new ProblemError(error.problems.map((p) => (p.path || p.line ? p : { ...p, path })));
  }
}

/** What `action` gives, or nothing if it throws a problem. */
export function unlessRefused<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch (error) {
    if (error instanceof ProblemError) return undefined;
    throw error;
  }
}

/** `steps[0].args.dst` */
export function formatPath(path: JobPath): string {
  return path
    .map((key, i) => (typeof key === 'number' ? `[${key}]` : i ? `.${key}` : key))
    .join('');
}

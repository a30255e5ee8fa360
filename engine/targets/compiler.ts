import { execFile, type ExecFileException } from 'node:child_process';
import type { Listing } from '../../shared/assembly/model';
import { formatBytes } from '../../shared/format';
import { LIMITS } from '../../shared/limits';
import { fail, isError, problem, ProblemError } from '../../shared/problem';
import { readBuildLog, translateLog } from '../logs/build-log';
import type { Figures } from '../resources/describe';
import type { AssembledProgram } from '../source/assemble';
import { Stopped } from '../supervisor/failures';

export interface Workplace {
  readonly cwd: string;
  readonly signal?: AbortSignal;
  /** For each tool, in seconds. */
  readonly timeout: number;
}

/** Its folder has a copy of the program. */
export interface Compilation extends Workplace {
  readonly target: string;
  readonly program: AssembledProgram;
}

export interface CompiledKernel extends Omit<Figures, 'basis' | 'compiler' | 'gpu'> {
  readonly name: string;
  readonly requiredWorkGroupSize?: readonly number[];
  /** What a work-item keeps in memory, its spills included. */
  readonly privateBytes: number;
}

export interface Compiled {
  /** With its version. */
  readonly compiler: string;
  readonly log: string;
  readonly kernels: readonly CompiledKernel[];
  /** With the compiler's marks of lines still in them. */
  readonly listings: readonly Listing[];
  readonly binary: Uint8Array;
  readonly extension: string;
  /** About every kernel. */
  readonly notes: readonly string[];
}

export interface Tool {
  readonly command: string;
  /** Where to get it. */
  readonly hints?: readonly string[];
  readonly env?: NodeJS.ProcessEnv;
}

export interface ToolOutput {
  readonly ok: boolean;
  readonly stdout: string;
  readonly stderr: string;
}

/** Fails if the tool is missing or does not end by itself. Its refusal is a result. */
export async function runTool(
  { command, hints, env }: Tool,
  args: readonly string[],
  { cwd, signal, timeout }: Workplace,
): Promise<ToolOutput> {
  const limits = { timeout: Math.ceil(timeout * 1000), maxBuffer: LIMITS.listingBytes };
  const options = { ...limits, cwd, signal, env: { ...process.env, ...env }, windowsHide: true };
  const [error, stdout, stderr] = await new Promise<[ExecFileException | null, string, string]>(
    (resolve) => execFile(command, args, options, (...ended) => resolve(ended)),
  );
  if (signal?.aborted) throw new Stopped();
  if (!error || typeof error.code === 'number') return { ok: !error, stdout, stderr };
  if (error.code === 'ENOENT')
    fail('device', `This needs ${command}, which was not found.`, { hints });
  if (error.code === 'ERR_CHILD_PROCESS_STDIO_MAXBUFFER')
    fail('build', `${command} printed more than the limit of ${formatBytes(LIMITS.listingBytes)}.`);
  if (error.killed) fail('timeout', `${command} took over ${timeout} s.`);
  return fail('crash', `${command} ended with ${error.signal ?? error.code}.`);
}

/** Throws a compiler's errors, at their places in the user's files. */
export function refuse(log: string, { program, target }: Compilation): never {
  const found = readBuildLog(log, program.map);
  if (found.some(isError)) throw new ProblemError(found);
  const hints = [translateLog(log, program.map).slice(0, 1000)];
  throw new ProblemError([problem('build', `It does not compile for ${target}.`, { hints })]);
}

const STANDARD_OPTION =
  /^(?:-w|-Werror|-cl-(?:std=\w+\.\d|single-precision-constant|denorms-are-zero|fp32-correctly-rounded-divide-sqrt|opt-disable|mad-enable|no-signed-zeros|unsafe-math-optimizations|finite-math-only|fast-relaxed-math|uniform-work-group-size|kernel-arg-info))$/;

/** The job's options that OpenCL defines, those of the vendor's `own`, and a note of the rest. */
export function optionsOf({ program }: Compilation, own?: RegExp) {
  const { options } = program.source;
  const standard = options.filter((option) => STANDARD_OPTION.test(option));
  const vendors = options.filter((option) => own?.test(option));
  const rest = options.filter((option) => !standard.includes(option) && !vendors.includes(option));
  const notes = rest.length ? [`These build options are left out: ${rest.join(' ')}.`] : [];
  return { standard, vendors, notes };
}

import type { KernelInfo } from '../../shared/kernel';
import { type Problem, ProblemError } from '../../shared/problem';
import type { BuildSummary } from '../../shared/task';
import type { BuildRequest, ProgramSource } from '../protocol/requests';
import { declaredKernels, loadBinary, reflectBinary } from './binary';
import { compile, type Compiled } from './compile';
import { reflectKernels } from './reflection';
import { type Runtime, runtimeFor } from './runtime';
import { ProgramTypes } from './types';

const KEPT_PROGRAMS = 8;

export interface BuiltProgram extends Compiled {
  readonly runtime: Runtime;
  readonly kernels: readonly KernelInfo[];
  readonly refused: readonly string[];
  readonly types: ProgramTypes;
  readonly ms: number;
}

/** The least recently used comes first. */
const programs = new Map<string, BuiltProgram>();

function buildSource(runtime: Runtime, source: ProgramSource): BuiltProgram {
  const started = performance.now();
  const compiled = compile(runtime, source);
  const ms = performance.now() - started;
  const types = new ProgramTypes(runtime, source);
  const kernels = compiled.failure
    ? []
    : reflectKernels(compiled.program, runtime.device, types, source.lean);
  const created = new Set(kernels.map(({ name }) => name));
  const refused = compiled.failure
    ? []
    : compiled.program.kernelNames.filter((name) => !created.has(name));
  return { ...compiled, runtime, kernels, refused, types, ms };
}

function buildBinary(runtime: Runtime, source: ProgramSource): BuiltProgram {
  const declaring = source.text ? buildSource(runtime, source) : undefined;
  if (declaring?.failure) return declaring;
  declaring?.program.release();
  const started = performance.now();
  const loaded = loadBinary(runtime, source);
  const ms = performance.now() - started;
  const types = declaring?.types ?? new ProgramTypes(runtime, source);
  const built = { ...loaded, runtime, kernels: [], refused: [], types, ms };
  if (loaded.failure) return built;
  try {
    const kernels = declaring
      ? declaredKernels(loaded.program, runtime, declaring.kernels)
      : reflectBinary(loaded.program, runtime, types);
    return { ...built, kernels };
  } catch (error) {
    loaded.program.release();
    throw error;
  }
}

const buildAnew = ({ device, source }: BuildRequest): BuiltProgram =>
  (source.binary === undefined ? buildSource : buildBinary)(runtimeFor(device), source);

function cachedBuild(request: BuildRequest): { built: BuiltProgram; reused: boolean } {
  const { platform, name, ordinal } = request.device;
  const key = JSON.stringify([platform, name, ordinal, request.source]);
  const cached = programs.get(key);
  const built = cached ?? buildAnew(request);
  programs.delete(key);
  programs.set(key, built);
  for (const [oldKey, old] of programs) {
    if (programs.size <= Math.max(KEPT_PROGRAMS, 2 * (request.among ?? 1))) break;
    old.program.release();
    programs.delete(oldKey);
  }
  return { built, reused: !!cached };
}

/** A failed build is a result too: its log has the problems. */
export function build(request: BuildRequest): BuildSummary & { failure?: Problem } {
  const { built, reused } = cachedBuild(request);
  const { log, ms, kernels, refused, failure } = built;
  return { log, ms, kernels, failure, reused, ...(refused.length > 0 && { refused }) };
}

/** The program of a request that has been through `build`. */
export function programFor(request: BuildRequest): BuiltProgram {
  const { built } = cachedBuild(request);
  if (built.failure) throw new ProblemError([{ ...built.failure, kind: 'build' }]);
  return built;
}

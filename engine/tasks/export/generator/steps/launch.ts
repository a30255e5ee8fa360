import { buffersReadIn } from '../../../../../shared/job/reads';
import {
  kernelOf,
  type ArgValue,
  type Numeric,
  type SamplerSpec,
  type StepOf,
  type Value,
} from '../../../../../shared/job/schema';
import { findKernel, programOf, unqualified, type KernelArg } from '../../../../../shared/kernel';
import { builtinType } from '../../../../../shared/types/builtin';
import type { Argument, Ordering } from '../language';
import type { Lines } from '../lines';
import type { Program } from '../program';
import { programName } from '../programs';
import { hostValueOf } from '../values';
import type { StepContext } from './run';

function objectFor(
  program: Program,
  kind: 'Kernel' | 'Sampler',
  key: string,
  wanted: string,
  create: (name: string) => string,
): string {
  if (!program.objects.has(key)) {
    const name = program.names.claim(wanted);
    program.objects.set(key, {
      name,
      create: create(name),
      release: program.language.objects.release(kind, name),
    });
  }
  return program.objects.get(key)!.name;
}

function samplerFor(program: Program, arg: KernelArg, given: SamplerSpec): string {
  const { normalized = false, addressing = 'clamp_to_edge', filter = 'nearest' } = given;
  const spec = { normalized, addressing, filter };
  return objectFor(program, 'Sampler', JSON.stringify(spec), `${arg.name}_sampler`, (name) =>
    program.language.objects.sampler(name, spec),
  );
}

function argumentFor(
  arg: KernelArg,
  value: ArgValue,
  { program, bindings }: StepContext,
): Argument & { before?: Lines } {
  const { name, kind, layout } = arg;
  if (kind === 'sampler') return { name, sampler: samplerFor(program, arg, value as SamplerSpec) };
  if (kind === 'local') {
    const count = program.size((value as { local: Numeric }).local, bindings);
    return { name, localBytes: layout ? program.bytes(count, layout) : count.text };
  }
  if (kind === 'value')
    return {
      name,
      ...hostValueOf(program, name, layout ?? builtinType(arg.type)!, value as Value, bindings),
    };
  if (value === null) return { name, memory: null };
  const { memory, svm } = program.buffer(value as string);
  return svm ? { name, pointer: memory.name } : { name, memory: memory.name };
}

export function writeLaunch(step: StepOf<'kernel'> | StepOf<'task'>, context: StepContext): Lines {
  const { program, run, bindings, path } = context;
  const { commands, objects } = program.language;
  const info = findKernel(program.plan.kernels, kernelOf(step)!);
  const kernel = objectFor(
    program,
    'Kernel',
    info.name,
    `${info.name.replace('.', '_')}_kernel`,
    (name) =>
      objects.kernel(name, programName(program, programOf(info.name)), unqualified(info.name)),
  );
  const given = step.args ?? {};
  const args = info.args.map((arg, i) =>
    argumentFor(arg, (Array.isArray(given) ? given[i] : given[arg.name])!, context),
  );

  const sizes = (list: readonly Numeric[]) => list.map((size) => program.size(size, bindings).text);
  const rangeOf = ({
    global,
    offset,
    local = info.requiredWorkGroupSize?.slice(0, global.length),
  }: StepOf<'kernel'>) => ({
    global: sizes(global),
    local: local && sizes(local),
    offset: offset && sizes(offset),
  });
  const range = 'kernel' in step ? rangeOf(step) : undefined;
  const timedAs = run.timed ? info.name : undefined;
  const launch = (order: Ordering) => {
    const lines = commands.launch({ ...order, timedAs }, kernel, args, range);
    if (!('kernel' in step) || !buffersReadIn(step.global).length) return lines;
    // Where the data leaves no work, a marker keeps the step's place.
    const items = program.math.product(step.global.map((size) => program.size(size, bindings)));
    return program.language.statements.either(
      program.math.truth(items),
      lines,
      commands.synchronize(order, 'marker'),
    );
  };
  return [...args.flatMap(({ before = [] }) => before), ...run.enqueue(step, path, launch)];
}

import {
  formatBytes,
  formatCount,
  formatDuration,
  formatShape,
  plural,
} from '../../../shared/format';
import type { KernelInfo } from '../../../shared/kernel';
import { ErrorCode } from '../../../shared/opencl/error-codes';
import { explainError, openclProblem } from '../../../shared/opencl/explain';
import { asWarning, isError, problem, ProblemError, type Problem } from '../../../shared/problem';
import { listOf } from '../../../shared/text/quote';
import { decodeText } from '../../../shared/text/utf8';
import { readBuildLog } from '../../logs/build-log';
import { explainRefusal, launchErrors } from '../../rules/launch';
import { SourceMap } from '../../source/source-map';
import type { CaptureFolder } from './folder';
import type { Reflection } from './jobs/reflect';
import type { Digest, Failure, Leak, SeenLaunch } from './log/model';

const MOST_LISTED = 100;
const MOST_LOG = 1000;

/** The numbers that a transfer or an allocation was given. */
function numbersOf({ given = {}, sizes = [] }: Failure): string {
  const { O: offsets, Z: size, r: part, o: origins, R: bytes, G: pixels, t: name } = given;
  const all = [
    name && `the name "${name[0]}"`,
    given.p && `the property 0x${given.p[0]!.toString(16).toUpperCase()}`,
    offsets && `${offsets.length > 1 ? 'offsets' : 'offset'} ${offsets.join(' and ')}`,
    size && `size ${size[0]}`,
    part && `origin ${part[0]} and size ${part[1]}`,
    origins && `origin (${origins.slice(0, 3).join(', ')})`,
    (bytes ?? pixels) && `region ${(bytes ?? pixels)!.join(' × ')}`,
  ].filter((text) => typeof text === 'string');
  const known =
    !given.p && sizes.length && sizes.every(isFinite)
      ? `, for memory of ${sizes.join(' and ')} bytes`
      : '';
  return all.length ? ` It was given ${listOf(all, 'and')}${known}.` : '';
}

function argumentText({ kernel, given = {}, call }: Failure, info?: KernelInfo): string {
  const [index, size] = [Number(given.i?.[0]), given.Z?.[0]];
  if (!call.startsWith('clSetKernelArg')) return ` The kernel is ${kernel!.name}.`;
  const arg = info?.args[index];
  if (info && !arg)
    return ` Kernel ${info.name} has ${plural(info.args.length, 'argument')}, and the index is ${index}.`;
  const takes = arg?.kind === 'value' && arg.layout ? ` of ${plural(arg.layout.size, 'byte')}` : '';
  const named = arg ? `, "${arg.name}" (${arg.type}${takes}),` : '';
  return ` Argument ${index} of kernel ${kernel!.name}${named} was given ${size === undefined ? 'a pointer' : plural(Number(size), 'byte')}.`;
}

async function explainLaunch(
  base: Problem,
  launch: SeenLaunch,
  reflection: Reflection,
): Promise<Problem> {
  const { kernel, global, local, offset, args, device: seen } = launch;
  const sizes = `global size ${formatShape(global) || 'none'} and ${local ? `local size ${formatShape(local)}` : 'no local size'}`;
  const lead = `${base.call} refused kernel ${kernel.name} at ${sizes}`;
  const { device, same } = await reflection.deviceFor(seen);
  const info = await reflected(reflection.kernelOf(kernel, device, launch));
  const unset = args.flatMap(({ form }, i) =>
    form === 'unset' ? [info ? `${i} ("${info.args[i]?.name}")` : `${i}`] : [],
  );
  if (base.name === 'CL_INVALID_KERNEL_ARGS' && unset.length)
    return {
      ...base,
      kind: 'launch',
      message: `${lead}: no value was set for argument ${listOf(unset, 'and')}.`,
    };
  const plain = { ...base, message: `${lead}: ${base.message.replace(/^\w+ failed with /, '')}` };
  if (!info || !same || !global.length) return plain;

  const options = reflection.buildOf(kernel).units.flatMap((unit) => unit.options.split(/\s+/));
  const bytes = args.map(({ memory, size }) => memory?.size ?? size);
  const step = { global: [...global], local: local && [...local] };
  const facts = {
    global,
    local,
    offset,
    device,
    limits: seen!.limits,
    kernel: info,
    options,
    bytes,
    job: {},
    step,
    path: [],
    mayCall: () => true,
  };
  const breach = launchErrors(facts)[0] ?? explainRefusal(base, facts);
  if (breach.kind !== 'launch') return plain;
  return {
    ...base,
    kind: 'launch',
    message: `${lead}. ${breach.message}`,
    hints: explainError(base.code!).advice,
  };
}

/** A failure is told without names and types where the program can't be had. */
async function reflected(work: Promise<{ info: KernelInfo }>): Promise<KernelInfo | undefined> {
  try {
    return (await work).info;
  } catch (error) {
    if (error instanceof ProblemError) return undefined;
    throw error;
  }
}

function explainBuild(
  base: Problem,
  { log = '', build }: Failure,
  digest: Digest,
  reflection: Reflection,
  folder: CaptureFolder,
): Problem {
  const [unit, other] = digest.builds[build!]!.units;
  const hints = [...(unit?.options ? [`Its options: ${unit.options.slice(0, MOST_LOG)}`] : [])];
  if (!unit || other || !log.trim())
    return {
      ...base,
      kind: 'build',
      hints: [...hints, log.trim().slice(0, MOST_LOG) || []].flat(),
    };
  const file = {
    path: folder.pathOf(reflection.files.file(unit.text, 'failed-build')),
    text: decodeText(unit.text),
  };
  const first = readBuildLog(log, new SourceMap([{ file }], new Map())).find(isError);
  const message = `${base.call} failed with ${base.name}: ${first?.message ?? log.trim().slice(0, MOST_LOG)}`;
  return {
    ...base,
    kind: 'build',
    message,
    hints,
    file: file.path,
    line: first?.line,
    column: first?.column,
  };
}

async function explain(
  failure: Failure,
  digest: Digest,
  reflection: Reflection,
  folder: CaptureFolder,
): Promise<Problem> {
  const { call, code, launch, kernel, label } = failure;
  const base = openclProblem(code, call);
  if (failure.late)
    return {
      ...base,
      message: base.message.replace(
        /^\w+ failed/,
        `${call} succeeded, but its command (${label}) ended`,
      ),
    };
  if (launch) return explainLaunch(base, launch, reflection);
  if (failure.build) return explainBuild(base, failure, digest, reflection, folder);
  if (!kernel) return { ...base, message: base.message + numbersOf(failure) };
  const info = await reflected(
    reflection
      .deviceFor(digest.devices[0])
      .then(({ device }) => reflection.kernelOf(kernel, device)),
  );
  return { ...base, message: base.message + argumentText(failure, info) };
}

/** Warnings, since an application may have meant to try, and may cope. */
export async function failedCalls(
  digest: Digest,
  reflection: Reflection,
  folder: CaptureFolder,
): Promise<Problem[]> {
  const problems: Problem[] = [];
  // That is the usual answer in a search for a device. It matters only if none was found.
  const failures = digest.failures.filter(
    ({ code }) => code !== ErrorCode.CL_DEVICE_NOT_FOUND || !digest.kernels.length,
  );
  for (const failure of failures.slice(0, MOST_LISTED)) {
    const { call, code, count } = failure;
    const found = await explain(failure, digest, reflection, folder).catch((error: unknown) => {
      if (error instanceof ProblemError) return openclProblem(code, call);
      throw error;
    });
    const times = count > 1 ? ` Such a call failed ${formatCount(count)} times.` : '';
    problems.push(asWarning({ ...found, message: found.message + times, occurrences: count }));
  }
  const more = failures.slice(MOST_LISTED).reduce((sum, { count }) => sum + count, 0);
  if (more) problems.push(asWarning(problem('opencl', `${plural(more, 'more call')} failed.`)));
  return problems;
}

const NOUNS: Partial<Record<Leak['kind'], string>> = {
  memory: 'memory object',
  svm: 'SVM allocation',
};

export function leakProblems({ leaks }: Digest): Problem[] {
  if (!leaks.length) return [];
  const parts = leaks.map(({ kind, count, bytes, names }) => {
    const details = [
      ...(bytes ? [formatBytes(bytes)] : []),
      ...(['memory', 'kernel', 'event'].includes(kind) ? names : []),
    ];
    return plural(count, NOUNS[kind] ?? kind) + (details.length ? ` (${details.join(', ')})` : '');
  });
  const hints = [
    'The system frees them when the process ends. They matter where they pile up, as in a loop.',
  ];
  return [
    asWarning(
      problem('opencl', `The application never released ${listOf(parts, 'and')}.`, { hints }),
    ),
  ];
}

export function rebuildProblems({ rebuilt }: Digest): Problem[] {
  return rebuilt.slice(0, MOST_LISTED).map(({ kernel, count, ns }) => {
    const program = kernel ? `The program of kernel ${kernel}` : 'A program';
    const message = `${program} was built ${formatCount(count)} times with the same source and options, which took ${formatDuration(ns)}.`;
    const hints = ['Build it once for each context, and keep the program or its kernels.'];
    return asWarning(problem('build', message, { hints, occurrences: count }));
  });
}

/** Where a kernel's body contradicts what a job gives it. Only what a rehearsal shows is said. */
import { evaluate, scopeOf, type Scope } from '../../shared/expression/compile';
import { guessedText, subjectOf } from '../../shared/job/guess';
import { elementOf } from '../../shared/job/inference/draft';
import { isRecord, valueAt } from '../../shared/job/json';
import { argKey, argValue } from '../../shared/job/launches';
import type { Init, Job, LaunchStep, Numeric } from '../../shared/job/schema';
import {
  problem,
  ProblemError,
  type JobEdit,
  type JobPath,
  type Problem,
} from '../../shared/problem';
import { lanesOf } from '../../shared/types/lanes';
import type { ClType } from '../../shared/types/model';
import { of, type Polynomial } from './algebra/polynomial';
import { trace } from './footprint/trace';
import type { BodyInference } from './infer';
import type { Subject } from './plan/draft';
import { describeFault } from './rehearsal/describe';
import { rehearse } from './rehearsal/rehearse';
import type { Fault } from './rehearsal/stage';
import type { Contents, Launch } from './walk/model';

type Params = Readonly<Record<string, number>>;

const MOST_CURES = 8;

const STEP = ['steps', 0];
const KINDS: Partial<Record<Fault['kind'], Problem['kind']>> = {
  below: 'out-of-bounds',
  beyond: 'out-of-bounds',
  race: 'race',
  repeat: 'race',
  unset: 'uninitialized',
  divergence: 'divergence',
};

/** Nothing for what is no expression over these params. */
function numberOf(value: unknown, scope: Scope): number | undefined {
  try {
    return typeof value === 'number' || typeof value === 'string'
      ? evaluate(value, scope)
      : undefined;
  } catch (error) {
    if (!(error instanceof ProblemError)) throw error;
    return undefined;
  }
}

function listed(type: ClType, value: unknown, scope: Scope): Contents {
  const values = lanesOf(type).flatMap(({ name, offset }, lane): [number, Polynomial][] => {
    const keys = name
      .split(/[.[\]]+/)
      .filter(Boolean)
      .map((key) => (/^\d/.test(key) ? Number(key) : key));
    const part =
      Array.isArray(value) && type.kind === 'vector'
        ? (value[lane] as unknown)
        : valueAt(value, keys);
    const number = numberOf(part, scope);
    return Number.isFinite(number) ? [[offset, of(number!)]] : [];
  });
  return { kind: 'listed', values: new Map(values) };
}

function contentsOf(init: Init | undefined, scope: Scope): Contents | undefined {
  const [low, end] = init?.random?.map((limit) => numberOf(limit, scope)) ?? [];
  if (low !== undefined && end !== undefined) return { kind: 'random', low: of(low), end: of(end) };
  const at = (i: number) =>
    init ? (numberOf(init.expr ?? init.fill, scopeOf({ i }, scope)) ?? NaN) : 0;
  const [base, slope] = [at(0), at(1) - at(0)];
  const isRamp = [2, 7, 1000, 65535].every((i) => at(i) === base + slope * i);
  return isRamp ? { kind: 'ramp', slope, base } : undefined;
}

/** The job's launch in numbers, and the bytes of each buffer. Nothing if it has errors of its own. */
function launchOf({ analysis, node, kernel }: Subject, job: Job, params: Params) {
  const scope = scopeOf(params);
  const step = job.steps[0] as LaunchStep;
  const numbers = (sizes?: readonly Numeric[]) =>
    sizes?.map((size) => numberOf(size, scope) ?? NaN);
  const [global, local, offset] = [step.global, step.local, step.offset].map(numbers) as [
    number[],
    number[]?,
    number[]?,
  ];
  const isWhole = global.every(
    (size, axis) =>
      size > 0 &&
      Number.isInteger(size / (local ? local[axis]! : 1)) &&
      (!offset || offset[axis]! >= 0),
  );
  if (!isWhole) return undefined;
  const contents = new Map<string, Contents>();
  const bytes = new Map<string, number>();
  for (const arg of kernel.args) {
    const value = argValue(step, kernel, arg);
    const type = elementOf(arg);
    // The rehearsal takes no pointer to be null.
    if (value === null || value === undefined) return undefined;
    if (arg.kind === 'value') contents.set(arg.name, listed(type, value, scope));
    if (arg.kind === 'local' && isRecord(value))
      bytes.set(arg.name, numberOf(value.local, scope)! * type.size);
    const buffer =
      arg.kind === 'buffer' && typeof value === 'string' ? job.buffers?.[value] : undefined;
    if (buffer?.type !== type.name) continue;
    bytes.set(
      arg.name,
      numbers(buffer.shape)!.reduce((a, b) => a * b, type.size),
    );
    const held = buffer.upload === false ? undefined : contentsOf(buffer.init, scope);
    if (held) contents.set(arg.name, held);
  }
  const launch: Launch = {
    analysis,
    kernel: node,
    global: global.map(of),
    local: local?.map(of),
    offset: offset?.map(of),
    contents,
  };
  return { launch, bytes };
}

async function faultsOf(subject: Subject, job: Job, params: Params): Promise<Fault[] | undefined> {
  const given = launchOf(subject, job, params);
  if (!given) return undefined;
  const footprint = trace(given.launch);
  const { stage } = await rehearse(given.launch, footprint, subject.pause);
  const overruns = [...stage.ledgers].flatMap(([memory, { reach }]): Fault[] =>
    !memory.declared && reach.sure && reach.sure.end > given.bytes.get(memory.name)!
      ? [{ kind: 'beyond', memory, site: reach.sure.site, certain: true }]
      : [],
  );
  return [...stage.faults.values(), ...overruns].filter(
    ({ certain, kind }) => certain && KINDS[kind],
  );
}

const isSame = (a: Fault, b: Fault) =>
  KINDS[a.kind] === KINDS[b.kind] && a.memory?.name === b.memory?.name;

/** The guesses that the job departs from, each as the edits that would take it up. */
function departures(
  { kernel }: Subject,
  inferred: BodyInference,
  job: Job,
  params: Params,
  fault: Fault,
): JobEdit[][] {
  const [step, guessed] = [job.steps[0], inferred.job.steps[0]] as [LaunchStep, LaunchStep];
  const missing = Object.entries(inferred.job.params!).filter(
    ([name]) => !Object.hasOwn(params, name),
  );
  const edit = (path: JobPath, value: unknown): JobEdit[][] => {
    if (value === undefined || JSON.stringify(value) === JSON.stringify(valueAt(job, path)))
      return [];
    const words = JSON.stringify(value).split(/\W+/);
    const added = missing.filter(([name]) => words.includes(name));
    return [
      [{ path, value }, ...added.map(([name, is]) => ({ path: ['params', name], value: is }))],
    ];
  };
  const [own, others] = [true, false].map((wanted) =>
    kernel.args.filter(({ name }) => (name === fault.memory?.name) === wanted),
  );
  const ofArguments = (args: typeof others) =>
    args!.flatMap((arg) => {
      const value = argValue(step, kernel, arg);
      if (arg.kind !== 'buffer')
        return edit([...STEP, 'args', argKey(step, kernel, arg)], argValue(guessed, kernel, arg));
      return (['shape', 'init'] as const).flatMap((key) =>
        edit(['buffers', String(value), key], inferred.job.buffers![arg.name]![key]),
      );
    });
  const sameAxes = step.global.length === guessed.global.length;
  const sizes = (['local', 'offset', 'global'] as const).map((key) =>
    edit([...STEP, key], guessed[key]),
  );
  const values = Object.entries(inferred.job.params!).flatMap(([name, value]) =>
    Object.hasOwn(params, name) ? edit(['params', name], value) : [],
  );
  const scalars = others!.filter(({ kind }) => kind === 'value');
  return [
    ...(sameAxes ? sizes[0]! : []),
    ...ofArguments(scalars),
    ...ofArguments(own),
    ...(sameAxes ? sizes.slice(1).flat() : []),
    ...values,
    ...ofArguments(others!.filter(({ kind }) => kind === 'buffer')),
  ];
}

function edited(job: Job, params: Params, edits: readonly JobEdit[]): [Job, Params] {
  const copy = structuredClone(job);
  const changed = { ...params };
  for (const { path, value } of edits) {
    if (path[0] === 'params') changed[path[1]!] = value as number;
    else Object.assign(valueAt(copy, path.slice(0, -1)) ?? {}, { [path.at(-1)!]: value });
  }
  return [copy, changed];
}

function axesWarning({ kernel }: Subject, inferred: BodyInference, job: Job): Problem | undefined {
  const [has, wanted] = [job, inferred.job].map(
    ({ steps }) => (steps[0] as LaunchStep).global.length,
  ) as [number, number];
  if (has >= wanted) return undefined;
  const message = `${kernel.name} asks for its id in ${wanted} dimensions, but the launch has ${has}. In the others the id is always 0.`;
  return problem('launch', message, { severity: 'warning', path: [...STEP, 'global'] });
}

/** Each warning is about one value of the job, and goes away if that takes its guess. */
export async function findContradictions(
  subject: Subject,
  inferred: BodyInference,
  job: Job,
  params: Params,
): Promise<Problem[]> {
  const axes = axesWarning(subject, inferred, job);
  const found = new Map<string, Problem>(axes && [['axes', axes]]);
  const faults = (await faultsOf(subject, job, params)) ?? [];
  const tried = new Map<string, Fault[] | undefined>();
  for (const fault of faults.filter(
    (one) => !inferred.faults.some((known) => isSame(known, one)),
  )) {
    for (const edits of departures(subject, inferred, job, params, fault).slice(0, MOST_CURES)) {
      const { path, value } = edits[0]!;
      const key = String(path);
      if (!tried.has(key)) tried.set(key, await faultsOf(subject, ...edited(job, params, edits)));
      const left = tried.get(key);
      if (
        !left ||
        left.some((one) => isSame(one, fault) || !faults.some((before) => isSame(before, one)))
      )
        continue;
      const guess = guessedText(
        path[0] === 'params' ? inferred.job : edited(job, params, edits)[0],
        path,
      );
      const message = `With this ${path[0] === 'params' || path[2] === 'args' ? 'value of ' : ''}${subjectOf(path).replace(/^\[(\d+)\]/, (_, i: string) => subject.kernel.args[Number(i)]!.name)}, ${describeFault(subject, fault)}.`;
      const fixes = [
        { title: `Take the guess: ${guess}`, job: [{ path, value }, ...edits.slice(1)] },
      ];
      if (!found.has(key))
        found.set(
          key,
          problem(KINDS[fault.kind]!, message.replace('this contents', 'these contents'), {
            manual: 'guesses.md#in-the-window',
            severity: 'warning',
            path,
            fixes,
          }),
        );
      break;
    }
  }
  return [...found.values()];
}

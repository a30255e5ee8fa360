import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { evaluate, scopeOf } from '../../../shared/expression/compile';
import { formatShape } from '../../../shared/format';
import type { LaunchStep } from '../../../shared/job/schema';
import { findBuiltKernel, type KernelInfo } from '../../../shared/kernel';
import { fail, isError, problem, ProblemError, type Problem } from '../../../shared/problem';
import { buildJob, loadJob, Task, type LoadedJob } from '../../pipeline';
import type { AssembledProgram } from '../../source/assemble';
import { parseOptions } from '../../source/options';
import { Stopped } from '../../supervisor/failures';
import { runJob } from '../run/run';
import { readManifest, type JobEntry, type Manifest } from './folder';
import { signatureOf } from './jobs/arguments';
import { compiledUnits, hashesOf } from './jobs/units';
import type { SeenBuild, Unit } from './log/model';

interface Edited {
  readonly units: readonly AssembledProgram[];
  /** It stands in for every build of the source, with the application's own options. */
  readonly anyBuild: boolean;
}

function unitOf({ sources, spec }: AssembledProgram, key = ''): Unit {
  const { folder, options, defines } = spec;
  const text = Buffer.from(sources.map((source) => source.text).join('\n'));
  return { key, text, options, folder, defines, path: sources[0]!.path, headers: {}, embedded: {} };
}

/** The edits in an earlier capture, as the files that replace.c reads. */
export class Replacements {
  readonly earlier: Manifest;
  /** The kernels whose own job has an edited source, and an edited local size. */
  readonly planned = { source: new Set<string>(), local: new Set<string>() };
  private readonly edited = new Map<string, Edited>();
  private readonly files = new Map<string, (plan: string) => string>();

  constructor(
    private readonly task: Task<{ device?: string }>,
    private readonly folder: string,
  ) {
    this.earlier = readManifest(folder);
  }

  private warn(message: string, file?: string): void {
    this.task.problems.push(problem('launch', message, { severity: 'warning', file }));
  }

  /** Throws the errors of an edited job, before the application starts. */
  async gather(): Promise<void> {
    const { engine, request, signal } = this.task;
    for (const { name, jobs } of this.earlier.kernels)
      for (const entry of jobs) {
        const file = join(this.folder, entry.file);
        if (!existsSync(file)) continue;
        const task = new Task(engine, { file, device: request.device }, signal);
        const { problems, stopped } = await task.report(() => this.gatherJob(task, name, entry));
        if (stopped) throw new Stopped();
        if (problems.some(isError)) throw new ProblemError(problems.filter(isError));
      }
    if (!this.files.size)
      this.warn(
        `No source, option or local size was changed in ${this.folder}, so nothing is replaced.`,
      );
  }

  private async gatherJob(task: Task, name: string, entry: JobEntry): Promise<void> {
    const loaded = loadJob(task);
    const units = compiledUnits(loaded);
    const { programHash, filesHash } = hashesOf(units);
    const step = loaded.job.steps.find(
      (step): step is LaunchStep => 'kernel' in step && step.kernel === name,
    );
    const local = step?.local?.map((size) => evaluate(size, scopeOf(loaded.params)));
    const [edited, resized] = [
      units.length > 0 && programHash !== entry.programHash,
      !!step && `${local}` !== `${entry.local}`,
    ];
    if (!edited && !resized) return;

    const kernel = findBuiltKernel((await buildJob(task, { role: 'run', loaded })).build, name);
    const [was, now] = [
      entry.signature.join(', '),
      kernel.args
        .map((arg, i) => signatureOf(arg, entry.signature[i]?.endsWith(' bytes')))
        .join(', '),
    ];
    if (was !== now)
      fail(
        'build',
        `Kernel ${name} now takes (${now}), but the application will give it (${was}).`,
        { file: loaded.file },
      );
    if (edited) {
      this.planned.source.add(name);
      for (const key of entry.keys) this.addProgram(key, { units, anyBuild: false }, loaded);
      if (
        entry.sourceKey &&
        units.length === 1 &&
        filesHash !== entry.filesHash &&
        !this.edited.has(entry.sourceKey)
      )
        this.addProgram(entry.sourceKey, { units, anyBuild: true }, loaded);
    }
    if (step && resized) await this.addLocal(task, loaded, kernel, step, entry, local);
  }

  private addProgram(key: string, edited: Edited, { file, job }: LoadedJob): void {
    const other = this.edited.get(key);
    if (other && hashesOf(other.units).programHash !== hashesOf(edited.units).programHash)
      return this.warn(
        'Another job of the same program has other options or defines. Those are used, since the application builds it once.',
        file,
      );
    this.edited.set(key, edited);
    const { units, anyBuild } = edited;
    units.forEach(({ source, parts, sources }, i) => {
      const names = Object.keys(source.headers);
      // Whole paths, since no driver takes an include folder with a space in its name.
      const placed = (text: string) => (plan: string) =>
        names.reduce(
          (text, name) => text.replaceAll(`"${name}"`, () => `"${join(plan, name)}"`),
          text,
        );
      for (const name of names) this.files.set(name, placed(source.headers[name]!));
      this.files.set(
        `${key}-${i}.cl`,
        placed(anyBuild ? parts.slice(-sources.length).join('\n') : source.text),
      );
      if (!anyBuild)
        this.files.set(`${key}-${i}.options`, () =>
          ['-cl-kernel-arg-info', ...source.options].join(' '),
        );
    });
    if (units.length > 1) this.files.set(`${key}-link.options`, () => job.linkOptions ?? '');
  }

  /** A local size goes into the application only if its job runs with it. */
  private async addLocal(
    task: Task,
    { file, params }: LoadedJob,
    kernel: KernelInfo,
    step: LaunchStep,
    entry: JobEntry,
    local?: number[],
  ) {
    const what = `${local ? `Local size ${formatShape(local)}` : 'Leaving out the local size'} of ${kernel.name}`;
    const sizes = kernel.args.flatMap(({ name, kind, layout }, i) => {
      const value = Array.isArray(step.args) ? step.args[i] : step.args?.[name];
      const elements =
        kind === 'local' && (value as { local?: number | string } | undefined)?.local;
      return elements
        ? { i, bytes: evaluate(elements, scopeOf(params)) * (layout?.size ?? 1) }
        : [];
    });
    const { problems, stopped } = await runJob(task.engine, task.request, { signal: task.signal });
    if (stopped) throw new Stopped();
    const failure = problems.find((found: Problem) => isError(found) && !found.mismatch);
    if (failure)
      return this.warn(
        `${what} is not used, since its job fails with it: ${failure.message}`,
        file,
      );
    if (local && local.length !== entry.dimensions)
      return this.warn(
        `${what} is not used: the application's launches have ${entry.dimensions} dimensions.`,
        file,
      );
    const mismatch = problems.find(isError);
    if (mismatch)
      this.warn(
        `${what} is used, but its job's results now differ from the application's: ${mismatch.message}`,
        file,
      );

    const three = (given: readonly number[] = []) => [0, 1, 2].map((axis) => given[axis] ?? 0);
    const changed = sizes
      .filter(({ i, bytes }) => bytes !== entry.localBytes[i])
      .flatMap(({ i, bytes }) => [i, bytes]);
    const numbers = [entry.dimensions, ...three(entry.local), ...three(local), ...changed];
    for (const key of entry.keys)
      this.files.set(`${key}-${kernel.name}.local`, () => numbers.join(' '));
    this.planned.local.add(kernel.name);
  }

  write(recording: string): void {
    const plan = join(recording, 'plan');
    mkdirSync(plan);
    for (const [name, text] of this.files) writeFileSync(join(plan, name), text(plan));
  }

  /** What a kernel really came from, where the library put the plan's `key` in place of `build`. */
  standIn(build: SeenBuild, key: string): SeenBuild {
    const { units, anyBuild } = this.edited.get(key)!;
    const [own] = build.units;
    if (!anyBuild || !own)
      return {
        ...build,
        binary: undefined,
        units: units.map((unit) => unitOf(unit, own?.key ?? key)),
      };
    const unit = unitOf(units[0]!, own.key);
    const folders = parseOptions(unit.options).includeFolders.map((folder) => `-I "${folder}"`);
    return {
      ...build,
      units: [{ ...unit, defines: {}, options: [...folders, own.options].join(' ') }],
    };
  }
}

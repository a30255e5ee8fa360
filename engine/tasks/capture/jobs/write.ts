import { formatDuration } from '../../../../shared/format';
import { formatJob } from '../../../../shared/job/print';
import { JOB_SUFFIX, JOB_VERSION, type Expectation, type Job } from '../../../../shared/job/schema';
import type { KernelInfo } from '../../../../shared/kernel';
import { fail, problem, ProblemError, type Problem } from '../../../../shared/problem';
import { DEFAULT_TIMEOUT_SECONDS } from '../../../../shared/task';
import { loadJob, type Task } from '../../../pipeline';
import { Stopped } from '../../../supervisor/failures';
import { runJob } from '../../run/run';
import type { CaptureFolder, JobEntry } from '../folder';
import type { SeenLaunch } from '../log/model';
import { argumentOf, refusePointersInside, signatureOf } from './arguments';
import { atomicsOf } from './atomics';
import { DataStore } from './data';
import { buffersOf, type JobBuffer } from './memory';
import type { Reflection } from './reflect';
import { proveReplay } from './replay';
import { compiledUnits, hashesOf, textsOf } from './units';

const COMMENT_WIDTH = 97;
/** A replay may take this many times as long as the launch did. */
const PATIENCE = 20;

function commented(notes: readonly string[], job: Job): string {
  const wrap = new RegExp(`\\S.{0,${COMMENT_WIDTH - 1}}(?= |$)|\\S+`, 'g');
  const lines = notes.flatMap((note) => note.replace(/[\s\p{Cc}]+/gu, ' ').match(wrap) ?? []);
  return `${lines.map((line) => `// ${line.trimEnd()}\n`).join('')}${formatJob(job)}`;
}

/** Those that the launch changed. If it changed none, those that it could have. */
function outputsAmong(buffers: readonly JobBuffer[]): JobBuffer[] {
  const writable = buffers.filter(({ before, after, writable }) => before && after && writable);
  const changed = writable.filter(({ before, after }) => before !== after);
  return changed.length ? changed : writable;
}

function stepOf(
  launch: SeenLaunch,
  { name, args: declared }: KernelInfo,
  names: Map<number, string>,
) {
  if (declared.length !== launch.args.length)
    fail(
      'input',
      `here it builds with ${declared.length} arguments, and it had ${launch.args.length}`,
    );
  const args = Object.fromEntries(
    declared.map((arg, i) => [arg.name, argumentOf(arg, launch.args[i]!, names.get(i))]),
  );
  if (launch.task) return { task: name, args };
  const { global, local, offset } = launch;
  return {
    kernel: name,
    global: [...global],
    local: local && [...local],
    offset: offset?.some(Boolean) ? [...offset] : undefined,
    args,
  };
}

/** Makes a job of each chosen launch, and replays it. */
export class JobWriter {
  private readonly data: DataStore;

  constructor(
    private readonly task: Task<{ data?: boolean }>,
    private readonly folder: CaptureFolder,
    private readonly reflection: Reflection,
  ) {
    this.data = new DataStore(folder);
  }

  private warn(message: string, details?: Partial<Problem>): void {
    this.task.problems.push(problem('launch', message, { ...details, severity: 'warning' }));
  }

  /** What the job lacks of the launch. */
  private gapsOf(launch: SeenLaunch, buffers: readonly JobBuffer[]): string[] {
    const withData = this.task.request.data ?? true;
    const { binary, specialised } = this.reflection.buildOf(launch.kernel);
    const shared = launch.args.find(({ memory }) => memory?.sharedBy)?.memory!.sharedBy;
    const lacking = (when: 'before' | 'after') =>
      buffers.some((buffer) => !buffer[when] && (buffer.writable || when === 'before'));
    return [
      shared &&
        `Sharing with OpenGL or another API (${shared}) can't be replayed. The job has a plain copy of that memory.`,
      binary && specialised && 'The application set specialisation constants, which the job lacks.',
      withData &&
        lacking('before') &&
        'Not all its data was recorded. What is missing starts as zeros, and nothing is expected.',
      withData &&
        !launch.ended &&
        'The launch was not seen to end, so nothing is expected, and it was not replayed.',
      withData &&
        launch.ended &&
        !lacking('before') &&
        lacking('after') &&
        'Not all its results were recorded.',
    ].filter((note) => typeof note === 'string');
  }

  private async replay(file: string, deviceKey: string, { ns = 0 }: SeenLaunch) {
    const { engine, signal } = this.task;
    const timeout = Math.max(DEFAULT_TIMEOUT_SECONDS, (PATIENCE * ns) / 1e9);
    const { stopped, problems } = await runJob(engine, { file, deviceKey, timeout }, { signal });
    if (stopped) throw new Stopped();
    return problems;
  }

  private async writeJob(launch: SeenLaunch, title: string): Promise<JobEntry> {
    const { folder, data, reflection } = this;
    const { kernel, number } = launch;
    const { device, filter, same } = await reflection.deviceFor(launch.device);
    const { keys, info } = await reflection.kernelOf(kernel, device, launch);
    refusePointersInside(launch, data);
    const { buffers, names } = buffersOf(launch, info.args.slice(0, launch.args.length), data);
    const step = stepOf(launch, info, names);

    const name = folder.freeName(kernel.name, JOB_SUFFIX);
    const [stem, file] = [name.slice(0, -JOB_SUFFIX.length), folder.pathOf(name)];
    const specs = buffers.map(({ name, type, spec, before }) => {
      const init = before && !spec.in ? data.contents(before, type, `${stem}.${name}`) : undefined;
      return [name, { ...spec, init }] as const;
    });
    const whole = !!launch.ended && buffers.every(({ before }) => before);
    const outputs = whole ? outputsAmong(buffers) : [];
    const expect = new Map<string, Expectation>(
      outputs.map(({ name, type, after }) => [
        name,
        data.contents(after!, type, `${stem}.${name}.expected`),
      ]),
    );
    const job = () =>
      ({
        ...{ version: JOB_VERSION, ...keys, device: filter },
        buffers: specs.length ? Object.fromEntries(specs) : undefined,
        steps: [step],
        expect: expect.size ? Object.fromEntries(expect) : undefined,
      }) as Job;
    const time = launch.ns === undefined ? '' : `, where it took ${formatDuration(launch.ns)}`;
    const notes = [`${title}, captured on ${launch.device?.name}${time}.`];
    if (this.task.request.data === false)
      notes.push('Its data was not recorded, so the buffers start as zeros.');
    const note = (text: string, details?: Partial<Problem>) => {
      notes.push(text);
      this.warn(`${title}: ${text}`, { file, ...details });
    };
    for (const gap of this.gapsOf(launch, buffers)) note(gap);
    folder.write(name, commented(notes, job()));

    const units = compiledUnits(loadJob({ request: { file } }));
    if (whole && this.task.request.data !== false) {
      if (!same) notes.push(`It was replayed on ${device.name}.`);
      const atomics = atomicsOf(kernel.name, textsOf(units));
      const run = () => this.replay(file, device.key, launch);
      const { failures, allowances } = await proveReplay(run, outputs, atomics, data);
      for (const { message, kind } of failures) note(`Its replay fails: ${message}`, { kind });
      for (const { buffer, tolerance, note: text } of allowances) {
        if (tolerance) expect.set(buffer, { ...expect.get(buffer), ...tolerance });
        else expect.delete(buffer);
        note(text, { kind: 'mismatch' });
      }
      if (atomics.length && !allowances.length && !failures.length)
        notes.push(
          'It uses atomics. Its replays agreed, but results that depend on their order may vary.',
        );
      folder.write(name, commented(notes, job()));
    }

    const build = reflection.buildOf(kernel);
    return {
      ...{ file: name, launch: number, keys: [...build.keys] },
      sourceKey: build.units.length === 1 ? build.units[0]!.key : undefined,
      ...(kernel.replacedBy ? { programHash: '', filesHash: '' } : hashesOf(units)),
      // The types of a binary's arguments may be guesses.
      signature: info.args.map((arg) => signatureOf(arg, !!build.binary)),
      dimensions: launch.global.length,
      local: launch.local && [...launch.local],
      localBytes: info.args.map(({ kind }, i) => (kind === 'local' ? launch.args[i]!.size : 0)),
    };
  }

  /** Nothing, and a warning that says why, for a launch that can't be a job. */
  async write(launch: SeenLaunch): Promise<JobEntry | undefined> {
    const title = `Launch ${launch.number} of ${launch.kernel.name}`;
    try {
      return await this.writeJob(launch, title);
    } catch (error) {
      if (!(error instanceof ProblemError)) throw error;
      const { message, kind, ...details } = error.problems.find(
        ({ severity }) => severity === 'error',
      )!;
      const lead = kind === 'build' ? 'its program does not build here: ' : '';
      this.warn(`${title} has no job: ${lead}${message.replace(/\.$/, '')}.`, {
        ...details,
        path: undefined,
        fixes: undefined,
      });
      return undefined;
    }
  }
}

import { copyFileSync, existsSync, mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import {
  TRACE_FILE,
  type CaptureReport,
  type CaptureRequest,
  type KernelFigures,
} from '../../../shared/capture/model';
import { fail, isError, problem, ProblemError, type Problem } from '../../../shared/problem';
import { findDevice, Task, type Engine } from '../../pipeline';
import { explainFileErrors, realPath } from '../../source/documents';
import { Stopped } from '../../supervisor/failures';
import { runApplication, type CaptureContext, type Exit } from './application';
import { choiceProblems, exitProblems, noCallProblem, recordingProblems } from './ending';
import { CaptureFolder, readManifest, reportOf, type JobEntry } from './folder';
import { Reflection } from './jobs/reflect';
import { JobWriter } from './jobs/write';
import { capturingEnvironment, findLibrary } from './library';
import { closeControl, readControl, writeControl } from './log/control';
import type { Digest } from './log/model';
import { failedCalls, leakProblems, rebuildProblems } from './mistakes';
import { Replacements } from './replace';
import type * as Methods from './worker/methods';

const READING_TIMEOUT_SECONDS = 3600;

type CaptureTask = Task<CaptureRequest>;

async function record(
  task: CaptureTask,
  folder: CaptureFolder,
  context: CaptureContext,
): Promise<Exit> {
  const { engine, request } = task;
  let library = await findLibrary(engine);
  // LD_PRELOAD takes a space or a colon for the end of a name.
  const scratch =
    process.platform === 'linux' && /[\s:]/.test(library) && mkdtempSync(join(tmpdir(), 'clwb-'));
  try {
    if (scratch) copyFileSync(library, (library = join(scratch, basename(library))));
    if (context.signal?.aborted) throw new Stopped();
    const given = { ...process.env, ...request.environment };
    return await runApplication(
      request,
      capturingEnvironment(given, library, folder.recording),
      folder.recording,
      context,
    );
  } finally {
    if (scratch) rmSync(scratch, { recursive: true, force: true });
  }
}

/** Also gives the timeline's file to the recording. */
async function digestOf(
  { engine, request, signal, problems }: CaptureTask,
  { recording }: CaptureFolder,
) {
  const { devices } = await engine.devices();
  const asked = {
    folder: recording,
    trace: join(recording, TRACE_FILE),
    devices,
    firstsOnly: !request.launch,
  };
  const options = { signal, activity: 'reading the recording', timeout: READING_TIMEOUT_SECONDS };
  const { unwritten, ...digest } = await engine
    .worker({}, 'capture')
    .typed<typeof Methods>()
    .call('digestLogs', asked, options);
  problems.push(...unwritten);
  return { digest, traced: existsSync(asked.trace) };
}

/** Says which edits did not reach the application. */
function unreplaced({ planned }: Replacements, { kernels, notReplaced }: Digest): Problem[] {
  const missed = (what: 'source' | 'local') =>
    [...planned[what]].filter(
      (name) => !kernels.find((kernel) => kernel.name === name)?.replaced?.[what],
    );
  return [
    ...notReplaced.map(
      (log) =>
        `An edited program did not build in the application, which kept its own: ${log.trim().slice(0, 1000)}`,
    ),
    ...missed('source').map(
      (name) =>
        `The edited source of ${name} was not used: the application launched no such kernel from the source that was captured.`,
    ),
    ...missed('local').map(
      (name) =>
        `The new local size of ${name} was not used: no launch of that build had the captured local size, and a global size that the new one divides.`,
    ),
  ].map((message) => problem('launch', message, { severity: 'warning' }));
}

function withEarlier(kernel: KernelFigures, replacements?: Replacements): KernelFigures {
  const earlier = replacements?.earlier.kernels.find(({ name }) => name === kernel.name);
  return earlier
    ? { ...kernel, before: { launches: earlier.launches, totalNs: earlier.totalNs } }
    : kernel;
}

async function prepare(task: CaptureTask): Promise<Replacements | undefined> {
  const { engine, request, signal } = task;
  const { folder, replace, out, device } = request;
  if (
    folder &&
    !explainFileErrors(`Can't start in ${folder}`, () => statSync(folder)).isDirectory()
  )
    fail('input', `Can't start in ${folder}: it is not a folder.`);
  if (device !== undefined) await findDevice(engine, request, undefined, signal);
  if (!replace) return undefined;
  if (realPath(resolve(replace)) === realPath(resolve(out)))
    fail(
      'input',
      `The new capture would take the place of ${replace}, which has the edits. Give --out another folder.`,
    );
  const replacements = new Replacements(task, resolve(replace));
  await replacements.gather();
  return replacements;
}

/** Runs an application with the library in it, and makes a trace and jobs of what it did. */
export async function captureApplication(
  engine: Engine,
  request: CaptureRequest,
  context: CaptureContext = {},
): Promise<CaptureReport> {
  const { signal, onProgress } = context;
  const outer = new Task(engine, request, signal);
  let made: Partial<CaptureReport> = {};
  let folder: CaptureFolder | undefined;

  const report = await outer.report(async () => {
    onProgress?.({ phase: 'preparing' });
    const replacements = await prepare(outer);
    const { recording } = (folder = new CaptureFolder(request.out));
    explainFileErrors(`Can't write ${folder.path}`, () => {
      writeControl(recording, request);
      replacements?.write(recording);
    });
    const exit = await record(outer, folder, context);
    const { counts, ended } = readControl(recording);
    closeControl(recording);
    const { exitCode } = exit;
    made = { exitCode, signal: exit.signal };

    // Stop is how one ends an application that would go on, so it does not drop the capture.
    const stopped = !!signal?.aborted;
    const task = Object.assign(new Task(engine, request, stopped ? undefined : signal), {
      problems: outer.problems,
    });
    const { problems } = task;
    onProgress?.({ phase: 'reading', counts });
    const { digest, traced } = await digestOf(task, folder);
    problems.push(
      ...exitProblems(stopped ? { ...exit, endedBy: 'stop' } : exit, digest, request, !ended),
    );
    problems.push(...recordingProblems(ended, request));
    if (!digest.processes)
      throw stopped
        ? new Stopped()
        : new ProblemError(
            ended ? [problem('input', 'Nothing was recorded.')] : [noCallProblem(request)],
          );
    folder.clear();
    if (traced) folder.keep(TRACE_FILE, TRACE_FILE);

    const reflection = new Reflection(task, folder, ({ build, replacedBy }) =>
      replacedBy ? replacements!.standIn(digest.builds[build]!, replacedBy) : digest.builds[build]!,
    );
    const jobs = new Map<string, JobEntry[]>();
    try {
      const writer = new JobWriter(task, folder, reflection);
      for (const [written, launch] of digest.chosen.entries()) {
        onProgress?.({
          phase: 'writing',
          counts: { ...counts, chosen: digest.chosen.length },
          written,
        });
        const { name } = launch.kernel;
        const entry = await writer.write(launch);
        if (entry) jobs.set(name, [...(jobs.get(name) ?? []), entry]);
      }
      problems.push(...(await failedCalls(digest, reflection, folder)), ...rebuildProblems(digest));
      if (!ended && !stopped && !exit.signal && !exit.endedBy)
        problems.push(...leakProblems(digest));
      if (!ended)
        problems.push(
          ...choiceProblems(digest, request),
          ...(replacements ? unreplaced(replacements, digest) : []),
        );
      outer.device = (await engine.devices()).devices.find(
        ({ name }) => name === digest.devices[0]?.name,
      );
    } finally {
      folder.discardRecording();
      const manifest = folder.finish({
        ...{
          command: request.command,
          startedIn: resolve(request.folder ?? ''),
          exitCode,
          signal: exit.signal,
        },
        kernels: digest.kernels.map((kernel) => ({
          ...withEarlier(kernel, replacements),
          jobs: jobs.get(kernel.name) ?? [],
        })),
        ...{ problems, findings: [...digest.findings] },
      });
      made = reportOf(folder.path, manifest);
    }
    if (stopped) throw new Stopped();
  });
  folder?.close();
  return { kernels: [], findings: [], ...made, ...report };
}

/** What an earlier capture found. It runs nothing. */
export async function openCapture(
  engine: Engine,
  { folder }: { folder: string },
): Promise<CaptureReport> {
  let found: Omit<CaptureReport, 'status'> | undefined;
  const report = await new Task(engine, {}).report(
    async () => (found = reportOf(folder, readManifest(folder))),
  );
  return found
    ? { ...found, status: found.problems.some(isError) ? 'failed' : 'ok' }
    : { ...report, kernels: [], findings: [] };
}

import type { ProgramFiles } from '../../../shared/language/model';
import { ProblemError } from '../../../shared/problem';
import type {
  EditorBuildRequest,
  InspectReport,
  JobRequest,
  TaskContext,
} from '../../../shared/task';
import { RESOURCE_LOG } from '../../logs/ptxas';
import {
  loadJob,
  buildJob,
  buildAndLint,
  Task,
  type BuildContext,
  type Engine,
} from '../../pipeline';
import { driverResources } from '../../resources/driver';
import { launchShapeOf } from '../../resources/launch';
import { filesOf } from '../../source/assemble';
import { defineDirective, parseOptions } from '../../source/options';
import { BuildScheduler } from './scheduler';

/** A driver can't be told to drop a build, and the newest text should not wait for an old one. */
const BUILDING = {
  role: 'inspect',
  spareRole: 'inspect-spare',
  background: true,
  keepOnAbort: true,
};

/** Builds a job's program and reports its kernels, diagnostics and lints. Runs nothing. */
export function inspectJob(
  engine: Engine,
  request: JobRequest,
  { signal, timeout }: BuildContext = {},
): Promise<InspectReport> {
  const task = new Task(engine, request, signal);
  return task.report(() => buildAndLint(task, { ...BUILDING, timeout }));
}

/** `inspectJob` with each kernel's resources, for which NVIDIA's driver must build it anew. */
export async function inspectResources(
  engine: Engine,
  request: JobRequest,
  { signal, timeout }: BuildContext = {},
): Promise<InspectReport> {
  const task = new Task(engine, request, signal);
  let resources: InspectReport['resources'];
  const report = await task.report(async () => {
    const built = await buildAndLint(task, { ...BUILDING, ...RESOURCE_LOG, timeout });
    if (!built) return;
    const { build, device, loaded } = built;
    resources = driverResources(build, device, (kernel) => launchShapeOf(loaded, kernel));
  });
  return { ...report, resources };
}

/** The driver's part of `inspectJob`. A run waits for this, so it waits for no lint. */
function buildOnly(engine: Engine, request: JobRequest, { signal }: TaskContext) {
  const task = new Task(engine, request, signal);
  return task.report(() => buildJob(task, BUILDING));
}

const schedulers = new WeakMap<Engine, BuildScheduler>();

/** The build for an editor, which asks at every change, and afterwards for `inspectJob`. */
export function buildForEditor(
  engine: Engine,
  request: EditorBuildRequest,
  context: TaskContext<'begun'>,
) {
  if (!schedulers.has(engine))
    schedulers.set(engine, new BuildScheduler((...asked) => buildOnly(engine, ...asked)));
  return schedulers.get(engine)!.schedule(request, context);
}

/** What a job's program is made of, for the editor. Nothing if the job can't be read. */
export function programFiles(request: JobRequest): ProgramFiles {
  try {
    const loaded = loadJob({ request });
    const { spec } = loaded;
    const macros = [
      ...Object.entries(spec.defines).map(([name, value]) => defineDirective(name, value)),
      ...parseOptions(spec.options).directives,
    ];
    const files = Object.entries(filesOf(loaded)).map(([path, text]) => ({
      path,
      text: request.texts?.[path] === undefined ? text : undefined,
    }));
    return { files, macros: macros.join('\n') };
  } catch (error) {
    if (error instanceof ProblemError) return { files: [], macros: '' };
    throw error;
  }
}

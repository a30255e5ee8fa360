import { nameOf, objectionTo, programsIn } from '../../../shared/embedded/choose';
import { hostLanguageOf, sourceName } from '../../../shared/embedded/names';
import type { KernelInfo } from '../../../shared/kernel';
import { LIMITS } from '../../../shared/limits';
import { asWarning, type Problem } from '../../../shared/problem';
import type { InspectReport, JobRequest, StringsReport } from '../../../shared/task';
import { buildAndLint, loadJob, Task, type BuildContext, type Engine } from '../../pipeline';
import { driverResources } from '../../resources/driver';
import { assembleProgram, filesOf, unitsOf } from '../../source/assemble';
import { Documents } from '../../source/documents';
import { escapeFixes, isEmbedded } from '../../source/embedded';
import { inspectResources } from './inspect';

/**
 * Builds each kernel string of a job's host files that the job leaves out, by itself and with the
 * job's options, so that a whole host file has diagnostics.
 */
export async function inspectOtherStrings(
  engine: Engine,
  request: JobRequest,
  { signal, timeout }: BuildContext = {},
): Promise<StringsReport> {
  const task = new Task(engine, request, signal);
  const kernels: KernelInfo[] = [];
  const problems: Problem[] = [];
  const { stopped } = await task.report(async () => {
    const job = loadJob(task);
    const used = unitsOf(job).flatMap(({ sources }) => sources.filter(isEmbedded));
    const documents = new Documents({ ...request.texts, ...filesOf(job) });
    const hosts = new Map(used.map(({ host }) => [host.path, host]));
    for (const host of hosts.values()) {
      const others = programsIn(host.strings).filter(({ span }) =>
        used.every((own) => own.host.path !== host.path || own.string.span[0] !== span[0]),
      );
      for (const string of others.slice(0, LIMITS.otherStrings)) {
        const objection = objectionTo(host, string, { source: host.path });
        const name = nameOf(host.strings, string);
        if (objection) problems.push(asWarning(objection));
        if (objection || !name || signal?.aborted) continue;
        const part = task.subtask();
        const report = await part.report(async () => {
          const spec = { ...job.spec, sources: [sourceName(host.path, name)] };
          const loaded = {
            ...job,
            linked: undefined,
            programs: undefined,
            ...assembleProgram(spec, documents),
          };
          part.locate = (problem) => escapeFixes({ ...problem, path: undefined }, loaded.sources);
          const options = { role: 'inspect-strings', background: true, keepOnAbort: true };
          await buildAndLint(part, { ...options, loaded, timeout });
        });
        // The job's own build says what is wrong with its device or its options.
        problems.push(...report.problems.filter(({ file }) => file));
        kernels.push(...(report.build?.kernels ?? []));
      }
    }
  });
  const failed = stopped || problems.some(({ severity }) => severity === 'error');
  return { status: failed ? 'failed' : 'ok', stopped, problems, kernels };
}

/** `inspectResources`, and of a bare host file every kernel string. */
export async function inspectWhole(
  engine: Engine,
  request: JobRequest,
  context: BuildContext = {},
): Promise<InspectReport> {
  const own = await inspectResources(engine, request, context);
  if (!hostLanguageOf(request.file) || request.kernel || !own.build || own.stopped) return own;
  const { status, stopped, problems, kernels } = await inspectOtherStrings(
    engine,
    request,
    context,
  );
  return {
    ...own,
    ...(status === 'failed' && { status, stopped }),
    problems: [...own.problems, ...problems],
    resources: {
      ...driverResources({ log: '', kernels }, own.device!, () => ({})),
      ...own.resources,
    },
    build: { ...own.build, kernels: [...own.build.kernels, ...kernels] },
  };
}

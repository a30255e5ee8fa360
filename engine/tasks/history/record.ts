import type { AgainstReport } from '../../../shared/bench/against';
import type { Entry, Version } from '../../../shared/history/model';
import { isError, problemsOf, asWarning } from '../../../shared/problem';
import type { JobRequest, RunReport } from '../../../shared/task';
import { kernelTimeOf } from '../../../shared/trace/columns';
import { loadJob, sizedFor, type Engine } from '../../pipeline';
import { filesOf } from '../../source/assemble';
import { Documents } from '../../source/documents';
import { HistoryFolder } from './folder';
import { overridesOf } from './requests';

/** The job and its files as they are now. Nothing if the job can't be loaded. */
function presentJob(request: JobRequest) {
  try {
    const loaded = loadJob({ request });
    const own = new Documents(request.texts).read(loaded.file);
    const files: Version = { ...filesOf(loaded), [loaded.file]: own };
    return { files, loaded };
  } catch {
    return undefined;
  }
}

export const presentVersion = (request: JobRequest): Version | undefined =>
  presentJob(request)?.files;

function timesOf(report: RunReport | AgainstReport): Partial<Entry> & Pick<Entry, 'kind'> {
  if ('driverMs' in report) {
    const kernelNs = kernelTimeOf(report.trace);
    return { kind: 'run', kernelNs: Number.isNaN(kernelNs) ? undefined : kernelNs };
  }
  if (!report.sweep) {
    const { entry, comparison } = report.against ?? {};
    const against = entry && comparison ? { entry, comparison } : undefined;
    return { kind: 'bench', measurement: report.measurement, against };
  }
  const points = report.sweep.points.map(({ value, measurement }) => ({
    value,
    medianNs: measurement?.result === 'wrong' ? undefined : measurement?.total.medianNs,
  }));
  return { kind: 'sweep', sweep: { param: report.sweep.param, points } };
}

/** Makes a task that is kept in the job's history, unless it is stopped or does not build. */
export function recorded<Request extends JobRequest, Context, R extends RunReport | AgainstReport>(
  task: (engine: Engine, request: Request, context: Context) => Promise<R>,
) {
  return async (engine: Engine, request: Request, context: Context): Promise<R> => {
    const { files, loaded } = presentJob(request) ?? {};
    // The task gets these very texts, whatever is saved over them while it runs.
    const texts = { ...request.texts, ...files };
    const report = await task(engine, { ...request, texts }, context);
    const { device, problems, stopped, build } = report;
    if (!files || stopped || !build?.kernels.length) return report;
    try {
      // To differ from another version is no failure of this one.
      const compared =
        'against' in report && report.against && report.measurement!.result !== 'wrong';
      const failure = compared ? undefined : problems.find(isError)?.message;
      const { bare, params } = sizedFor({ request: { ...request, texts } }, loaded!, [device]);
      const facts = {
        ...timesOf(report),
        device,
        params: bare ? undefined : params,
        failure,
        overrides: overridesOf(request),
      };
      return { ...report, entry: new HistoryFolder(engine, request.file).add(facts, files).id };
    } catch (error) {
      return { ...report, problems: [...problems, ...problemsOf(error).map(asWarning)] };
    }
  };
}

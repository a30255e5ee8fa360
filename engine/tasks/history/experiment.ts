import type { AgainstReport } from '../../../shared/bench/against';
import type { BenchProgress, BenchRequest } from '../../../shared/bench/model';
import { sameCode } from '../../../shared/history/judge';
import { measuredOn } from '../../../shared/history/log';
import type { History } from '../../../shared/history/model';
import { isJobFile } from '../../../shared/job/schema';
import { asWarning, distinctProblems, problemsOf, type Problem } from '../../../shared/problem';
import { DEFAULT_RULE } from '../../../shared/statistics/stopping';
import type { TaskContext } from '../../../shared/task';
import { findDevice, loadJob, type Engine } from '../../pipeline';
import type { OtherJob } from '../bench/against';
import { benchJob, type BenchOrder } from '../bench/bench';
import { digestOf, HistoryFolder } from './folder';
import { presentVersion, recorded } from './record';
import { overridesOf, requestOf } from './requests';

/** The device's last Bench, if it was of other code and nobody need wait long for it to run again. */
async function lastOther(
  engine: Engine,
  history: History,
  request: BenchRequest,
  signal?: AbortSignal,
) {
  if (!history.entries.length) return undefined;
  const device = await findDevice(engine, request, loadJob({ request }), signal);
  const last = measuredOn(history, device).find(({ failure }) => !failure);
  const now = { digest: digestOf(presentVersion(request) ?? {}), overrides: overridesOf(request) };
  if (!last || sameCode(last, now)) return undefined;
  const { minSamples = DEFAULT_RULE.minSamples, maxSeconds = DEFAULT_RULE.maxSeconds } = request;
  return (last.measurement.total.medianNs / 1e9) * minSamples <= maxSeconds ? last.id : undefined;
}

async function otherEntry(
  engine: Engine,
  request: BenchRequest,
  signal?: AbortSignal,
): Promise<OtherJob | undefined> {
  const { against, sweep, kernel } = request;
  if (!against || sweep) return undefined;
  const folder = new HistoryFolder(engine, request.file);
  const required = typeof against === 'number';
  const history = folder.list();
  // Whatever keeps the job from loading, or from a device, Bench itself will say.
  const usual = () => lastOther(engine, history, request, signal).catch(() => undefined);
  const entry = required ? against : (history.pinned ?? (against === 'usual' && (await usual())));
  if (!entry) return undefined;
  const old = requestOf(folder, entry);
  // Both run the same part of the job. Of a bare source, the kernel is the job.
  const part = isJobFile(old.file) ? kernel : (kernel ?? old.kernel);
  return { name: `#${entry}`, entry, required, request: { ...old, kernel: part } };
}

/** Bench, in turns with the entry that the request names, and kept as an entry itself. */
export async function benchInHistory(
  engine: Engine,
  request: BenchOrder,
  context: TaskContext<BenchProgress> = {},
): Promise<AgainstReport> {
  let { other } = request;
  let unread: readonly Problem[] = [];
  try {
    other ??= await otherEntry(engine, request, context.signal);
  } catch (error) {
    unread = problemsOf(error);
    if (typeof request.against === 'number')
      return { status: 'failed', problems: unread, printf: '' };
  }
  const report = await recorded(benchJob)(engine, { ...request, other }, context);
  if (!unread.length) return report;
  return { ...report, problems: distinctProblems([...report.problems, ...unread.map(asWarning)]) };
}

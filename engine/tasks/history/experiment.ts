import type { AgainstReport } from '../../../shared/bench/against';
import type { BenchProgress, BenchRequest } from '../../../shared/bench/model';
import { sameCode } from '../../../shared/history/judge';
import type { History } from '../../../shared/history/model';
import { isJobFile } from '../../../shared/job/schema';
import { asWarning, problemsOf } from '../../../shared/problem';
import { DEFAULT_RULE } from '../../../shared/statistics/stopping';
import type { TaskContext } from '../../../shared/task';
import type { Engine } from '../../pipeline';
import type { OtherJob } from '../bench/against';
import { benchJob, type BenchOrder } from '../bench/bench';
import { digestOf, HistoryFolder } from './folder';
import { presentVersion, recorded } from './record';
import { overridesOf, requestOf } from './requests';

/** The last Bench, if it was of other code and nobody need wait long for it to run again. */
function lastOther({ entries }: History, request: BenchRequest): number | undefined {
  const last = entries.find(({ measurement, failure }) => measurement && !failure);
  const now = { digest: digestOf(presentVersion(request) ?? {}), overrides: overridesOf(request) };
  if (!last || sameCode(last, now)) return undefined;
  const { minSamples = DEFAULT_RULE.minSamples, maxSeconds = DEFAULT_RULE.maxSeconds } = request;
  return (last.measurement!.total.medianNs / 1e9) * minSamples <= maxSeconds ? last.id : undefined;
}

function otherEntry(engine: Engine, request: BenchRequest): OtherJob | undefined {
  const { against, sweep, kernel } = request;
  if (!against || sweep) return undefined;
  const folder = new HistoryFolder(engine, request.file);
  const required = typeof against === 'number';
  const history = folder.list();
  const entry = required
    ? against
    : (history.pinned ?? (against === 'usual' ? lastOther(history, request) : undefined));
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
  const bench = (other?: OtherJob) => recorded(benchJob)(engine, { ...request, other }, context);
  try {
    return bench(request.other ?? otherEntry(engine, request));
  } catch (error) {
    const problems = problemsOf(error);
    if (typeof request.against === 'number') return { status: 'failed', problems, printf: '' };
    const alone = await bench();
    return { ...alone, problems: [...alone.problems, ...problems.map(asWarning)] };
  }
}

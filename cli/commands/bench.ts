import {
  benchInHistory,
  checkBaselineTarget,
  checkLabel,
  HistoryFolder,
  otherJobIn,
  readBaseline,
  saveBaseline,
} from '../../engine';
import type { Against } from '../../shared/bench/against';
import { BASELINE_VERSION, type Baseline } from '../../shared/bench/baseline';
import type { Comparison } from '../../shared/bench/comparison';
import type { BenchReport } from '../../shared/bench/model';
import { fail, isError } from '../../shared/problem';
import { driftOf } from '../../shared/statistics/verdict';
import { DEFAULT_TIMEOUT_SECONDS, type JobRequest } from '../../shared/task';
import { BENCH_OPTIONS, LABEL_OPTIONS, type BenchOptions } from '../bench-options';
import { benchText, comparisonText, leadText } from '../bench-text';
import type { CliCommand } from '../command';
import { jobOptions, jobRequest } from '../job-options';
import { OUTPUT_OPTIONS, planOutputs, withOutputs, type OutputOptions } from '../outputs';
import { findRegressions } from '../regression';
import { rooflineOf } from '../roofline';
import { plain, sections } from '../terminal';

interface ComparedReport {
  readonly report: BenchReport;
  readonly comparison?: Comparison & { readonly against: string };
}

function compareWithFile(
  report: BenchReport,
  baseline: Baseline,
  options: BenchOptions,
): ComparedReport {
  const { measurement, device } = report;
  if (report.status !== 'ok' || !measurement || !device) return { report };
  const usual = driftOf(device);
  const drift = { ...usual, relative: options.tolerance ?? usual.relative };
  const { comparison, problems } = findRegressions(baseline, { ...measurement, device }, drift);
  const status = problems.some(isError) ? 'failed' : 'ok';
  return {
    report: { ...report, status, problems: [...report.problems, ...problems] },
    comparison: comparison && { ...comparison, against: options.baseline! },
  };
}

/** The pinned baseline only informs: what one machine has pinned must not fail a script. */
function otherVersion(request: JobRequest, { against, baseline }: BenchOptions) {
  if (against === undefined) return baseline === undefined ? { against: 'pinned' as const } : {};
  const [, id] = /^#?([1-9]\d{0,9})$/.exec(against) ?? [];
  return id ? { against: Number(id) } : { other: otherJobIn(against, request) };
}

function againstJson({ name, entry, measurement, comparison: { total, turns } }: Against) {
  const { verdict, ratio, interval } = total!;
  return { verdict, ratio, interval, ...turns, name, entry, measurement };
}

export const bench: CliCommand<BenchOptions & OutputOptions> = {
  usage: 'bench <file>',
  summary: "measure a job's kernels",
  options: [
    ...jobOptions(`end a sample after this long (${DEFAULT_TIMEOUT_SECONDS})`),
    ...BENCH_OPTIONS,
    ...LABEL_OPTIONS,
    ...OUTPUT_OPTIONS,
  ],

  async run([file], options, session) {
    const { engine, signal, json } = session;
    const { minSamples, maxTime: maxSeconds, maxNoise, sweep, saveBaseline: target } = options;
    const baseline = options.baseline === undefined ? undefined : readBaseline(options.baseline);
    if (options.tolerance && !baseline) fail('input', '--tolerance needs --baseline.');
    if (target !== undefined) checkBaselineTarget(target);
    checkLabel(options);

    const cache = options.cache ?? baseline?.cache;
    const request = {
      ...jobRequest(file!, options),
      ...planOutputs(file!, options),
      traced: json || options.trace !== undefined,
      cache,
      minSamples,
      maxSeconds,
      maxNoise,
      sweep,
      count: options.count,
    };
    const order = { ...request, ...otherVersion(request, options) };
    const measured = await benchInHistory(engine, order, { signal });
    const { against, entry } = measured;
    if (entry && (options.name || options.note))
      new HistoryFolder(engine, file!).label(entry, options);
    const { report, comparison } = baseline
      ? compareWithFile(measured, baseline, options)
      : {
          report: measured,
          comparison: against && { ...against.comparison, against: against.name },
        };

    const { status, measurement, device, printf } = report;
    const saved = status === 'ok' ? target : undefined;
    if (saved) saveBaseline(saved, measurement!, device!);
    const roofline = await rooflineOf(engine, report);
    const points = report.sweep?.points.map((p) => ({
      value: p.value,
      kernels: [],
      ...p.measurement,
    }));
    const outcome = {
      report,
      json: {
        version: BASELINE_VERSION,
        printf,
        kernels: [],
        ...measurement,
        sweep: points && { param: sweep!.param, points },
        comparison,
        against: against && againstJson(against),
        roofline: roofline.placements,
        entry,
        saved,
      },
      text: sections(
        benchText(report, comparison && leadText(comparison, comparison.against)),
        roofline.text,
        comparison && comparisonText(comparison, comparison.against),
        saved && `Saved the baseline to ${plain(saved)}.`,
      ),
    };
    return withOutputs(outcome, file!, options, session);
  },
};

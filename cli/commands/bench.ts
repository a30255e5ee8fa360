import {
  benchJob,
  checkBaselineTarget,
  HistoryFolder,
  readBaseline,
  recorded,
  saveBaseline,
  type Engine,
} from '../../engine';
import { BASELINE_VERSION, type Baseline } from '../../shared/bench/baseline';
import type { Comparison } from '../../shared/bench/comparison';
import type { BenchReport } from '../../shared/bench/model';
import { compareEntries } from '../../shared/history/judge';
import { fail, isError } from '../../shared/problem';
import { driftOf } from '../../shared/statistics/verdict';
import { DEFAULT_TIMEOUT_SECONDS } from '../../shared/task';
import { BENCH_OPTIONS, type BenchOptions } from '../bench-options';
import { benchText, comparisonText } from '../bench-text';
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
function compareWithPinned(report: BenchReport, engine: Engine, file: string): ComparedReport {
  if (!report.entry) return { report };
  const { entries, pinned } = new HistoryFolder(engine, file).list();
  const [before, after] = [pinned, report.entry].map((id) => entries.find((e) => e.id === id));
  const comparison = before && after && compareEntries(before, after);
  return { report, comparison: comparison && { ...comparison, against: `#${pinned}` } };
}

export const bench: CliCommand<BenchOptions & OutputOptions> = {
  usage: 'bench <file>',
  summary: "measure a job's kernels",
  options: [
    ...jobOptions(`end a sample after this long (${DEFAULT_TIMEOUT_SECONDS})`),
    ...BENCH_OPTIONS,
    ...OUTPUT_OPTIONS,
  ],

  async run([file], options, session) {
    const { engine, signal, json } = session;
    const { minSamples, maxTime: maxSeconds, maxNoise, sweep, saveBaseline: target } = options;
    const baseline = options.baseline === undefined ? undefined : readBaseline(options.baseline);
    if (options.tolerance && !baseline) fail('input', '--tolerance needs --baseline.');
    if (target !== undefined) checkBaselineTarget(target);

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
    };
    const measured = await recorded(benchJob)(engine, request, { signal });
    const { report, comparison } = baseline
      ? compareWithFile(measured, baseline, options)
      : compareWithPinned(measured, engine, file!);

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
        roofline: roofline.placements,
        entry: measured.entry,
        saved,
      },
      text: sections(
        benchText(report),
        roofline.text,
        comparison && comparisonText(comparison, comparison.against),
        saved && `Saved the baseline to ${plain(saved)}.`,
      ),
    };
    return withOutputs(outcome, file!, options, session);
  },
};

import { dirname, resolve } from 'node:path';
import Papa from 'papaparse';
import { fail } from '../../../shared/problem';
import type { Outcome, Trial, TuneExportFormat } from '../../../shared/tune/model';
import { perSecond, spreadOf } from '../../../shared/tune/rows';
import { writeWhole } from '../../data/files';
import type { Engine } from '../../pipeline';
import { Journal, trialsIn } from './journal';
import { tuningFolder } from './saved';

const COLUMNS: Record<string, (trial: Trial) => unknown> = {
  outcome: ({ outcome }) => outcome,
  median_ns: ({ medianNs }) => medianNs,
  runs: ({ timesNs }) => timesNs?.length,
  build_ms: ({ buildMs }) => buildMs,
  at_ms: ({ atMs }) => atMs,
  problem: ({ problem }) => problem?.message,
  trial: ({ number }) => number,
  same_as: ({ sameAs }) => sameAs,
  spread: ({ timesNs }) => spreadOf(timesNs),
  bytes_per_s: ({ bytes, medianNs }) => perSecond(bytes, medianNs),
  flops_per_s: ({ flops, medianNs }) => perSecond(flops, medianNs),
  registers: ({ registers }) => registers,
  spill_bytes: ({ spillBytes }) => spillBytes,
  local_bytes: ({ localBytes }) => localBytes,
};

function csv(trials: readonly Trial[]): string {
  const names = Object.keys(trials[0]?.params ?? {});
  const fields = [...names, ...Object.keys(COLUMNS)];
  const data = trials.map((trial) => [
    ...names.map((name) => trial.params[name]),
    ...Object.values(COLUMNS).map((cell) => cell(trial)),
  ]);
  return `${Papa.unparse({ fields, data }, { escapeFormulae: true })}\r\n`;
}

const INVALIDITY: Record<Outcome, string> = {
  ok: 'correct',
  mismatch: 'correctness',
  build: 'compile',
  invalid: 'runtime',
  crash: 'runtime',
  timeout: 'timeout',
};

const ms = (ns: number) => ns / 1e6;

/** The Open Autotuning Results Schema, 1.0.0. */
function t4(trials: readonly Trial[]): string {
  const results = trials.map(({ params, outcome, medianNs, timesNs = [], buildMs = 0 }) => ({
    configuration: params,
    // The schema names the first, and Kernel Tuner writes the second.
    times: { compilation_time: buildMs, compilation: buildMs, runtimes: timesNs.map(ms) },
    invalidity: INVALIDITY[outcome],
    correctness: outcome === 'ok' ? 1 : 0,
    measurements: medianNs === undefined ? [] : [{ name: 'time', value: ms(medianNs), unit: 'ms' }],
    objectives: ['time'],
  }));
  return `${JSON.stringify({ schema_version: '1.0.0', metadata: { timeunit: 'milliseconds' }, results }, null, 2)}\n`;
}

const WRITERS: Record<TuneExportFormat, typeof csv> = { csv, t4 };

export function writeTrials(
  trials: readonly Trial[],
  format: TuneExportFormat,
  path: string,
): void {
  writeWhole(path, WRITERS[format](trials));
}

/** The trials in a report's `savedIn`, and the job that they are of. */
export function savedTrials(engine: Engine, savedIn: string): { job: string; trials: Trial[] } {
  const ours = dirname(resolve(savedIn)) === resolve(tuningFolder(engine));
  const saved = ours ? new Journal(savedIn).read() : undefined;
  if (!saved) return fail('input', 'These results are no longer saved. Tune the job again.');
  return { job: saved.header.job, trials: trialsIn(saved.entries) };
}

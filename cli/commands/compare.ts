import { InvalidArgumentError, Option } from 'commander';
import { compareJob } from '../../engine';
import { type DeviceOutcome, parseLimit } from '../../shared/compare/model';
import {
  deviceLabel,
  elementText,
  outcomeOf,
  ratioText,
  verdictText,
} from '../../shared/compare/wording';
import type { Tolerance } from '../../shared/results/comparison';
import { formatRunningTime } from '../../shared/trace/untimed';
import type { CliCommand } from '../command';
import { jobOptions, type JobOptions, jobRequest } from '../job-options';
import { OUTPUT_OPTIONS, type OutputOptions, planOutputs, withOutputs } from '../outputs';
import { sections, table } from '../terminal';

function limitOption(text: string): number {
  const limit = parseLimit(text);
  if (limit !== undefined) return limit;
  throw new InvalidArgumentError('Give a number from 0.');
}

const LIMITS = { atol: 'absolute difference', rtol: 'relative difference', ulp: 'number of ULP' };

function timesText(outcomes: readonly DeviceOutcome[]): string {
  const reference = outcomes.find(({ role }) => role === 'reference');
  const rows = outcomes.map((outcome, i) => {
    const { device, role, buildNs, kernelNs, transferNs, clock } = outcome;
    const time = (ns?: number) =>
      role === 'failed' || ns === undefined ? '–' : formatRunningTime(ns);
    const note = clock === 'host' ? ' (host clock)' : '';
    const times = [buildNs, transferNs, kernelNs].map(time);
    const ratio = role === 'compared' ? ratioText(kernelNs, reference!.kernelNs) : '';
    return [`${i + 1}`, deviceLabel(device), ...times, ratio, outcomeOf(outcome) + note];
  });
  return table(
    ['', 'Device', 'Build', 'Transfers', 'Kernels', 'Relative', 'Outputs'],
    'rlrrrrl',
    rows,
  );
}

function buffersText(outcomes: readonly DeviceOutcome[]): string {
  const rows = outcomes.flatMap(({ buffers }, i) =>
    buffers.map((buffer) => [
      buffer.name,
      `${i + 1}`,
      verdictText(buffer),
      buffer.difference ? elementText(buffer.beyond ?? buffer.difference) : '',
    ]),
  );
  return rows.length
    ? table(['Buffer', 'Device', 'Against the reference', 'First'], 'lrll', rows)
    : '';
}

export const compare: CliCommand<JobOptions & OutputOptions & Partial<Tolerance>> = {
  usage: 'compare <file>',
  summary: 'run a job on every matching device, and compare the times and outputs',
  keepsLocal: true,
  options: [
    ...jobOptions(),
    ...Object.entries(LIMITS).map(([name, what]) =>
      new Option(`--${name} <limit>`, `allow this ${what}`).argParser(limitOption),
    ),
    ...OUTPUT_OPTIONS,
  ],

  async run([file], { atol, rtol, ulp, ...options }, session) {
    const { engine, signal } = session;
    const tolerance = (atol ?? rtol ?? ulp) === undefined ? undefined : { atol, rtol, ulp };
    const request = { ...jobRequest(file!, options), ...planOutputs(file!, options), tolerance };
    const report = await compareJob(engine, request, { signal });
    const { outcomes, printf = '' } = report;
    const devices = outcomes.map(({ device: { name, platform, host }, ...outcome }) => ({
      name,
      platform,
      host,
      ...outcome,
    }));
    const text = outcomes.length ? sections(timesText(outcomes), buffersText(outcomes)) : '';
    return withOutputs({ report, text, json: { printf, devices } }, file!, options, session);
  },
};

import { Option } from 'commander';
import { checkJob } from '../../engine';
import {
  CHECK_TIME_FACTOR,
  type CheckProgress,
  type CheckReport,
  isLarge,
  type KernelCounts,
  MEMORY_SPACES,
  type Traffic,
} from '../../shared/check/model';
import { checkVerdict, describeCounts, describeProgress } from '../../shared/check/wording';
import { formatBytes, formatCount, plural } from '../../shared/format';
import { DEFAULT_TIMEOUT_SECONDS } from '../../shared/task';
import type { CliCommand } from '../command';
import { jobOptions, type JobOptions, jobRequest } from '../job-options';
import { OUTPUT_OPTIONS, type OutputOptions, planOutputs, withOutputs } from '../outputs';
import { headline } from '../run-text';
import { paint, plain, sections, showStatus, table } from '../terminal';

const LISTED_OPERATIONS = 8;

const trafficCells = ({ count, bytes }: Traffic) => [formatCount(count), formatBytes(bytes)];

function countsText(kernel: KernelCounts) {
  const { name, memory, operations } = kernel;
  const rows = MEMORY_SPACES.map((space) => ({ space, ...memory[space] }))
    .filter(({ loads, stores }) => loads.count || stores.count)
    .map(({ space, loads, stores }) => [space, ...trafficCells(loads), ...trafficCells(stores)]);
  const most = operations.slice(0, LISTED_OPERATIONS);
  return [
    `${paint('bold', name)}: ${describeCounts(kernel)}`,
    table(['Memory', 'Loads', 'Read', 'Stores', 'Written'], 'lrrrr', rows),
    `Most frequent: ${most.map(({ name, count }) => `${name} ${formatCount(count)}`).join(' · ')}`,
  ].join('\n');
}

const checkText = (report: CheckReport): string =>
  sections(
    headline(report) +
      (report.device && report.limitsOf ? ` · limits of ${plain(report.limitsOf)}` : ''),
    plain(report.printf).trimEnd(),
    ...report.kernels.map(countsText),
    report.workload && [checkVerdict(report), ...report.leftOut].join('\n'),
  );

export const check: CliCommand<JobOptions & OutputOptions & { quick?: boolean }> = {
  usage: 'check <file>',
  summary: 'look for out-of-bounds accesses, races and uninitialised values, in Oclgrind',
  options: [
    ...jobOptions(`end the check after this long (${DEFAULT_TIMEOUT_SECONDS * CHECK_TIME_FACTOR})`),
    new Option('--quick', 'run only the first and last work-group, and a few passes of each loop'),
    ...OUTPUT_OPTIONS,
  ],

  async run([file], { quick, ...options }, session) {
    const { engine, signal, json } = session;
    let known: CheckProgress = { phase: 'building' };
    const onProgress = (progress: CheckProgress) => {
      if (progress.workload && isLarge(progress.workload) && !quick && !json) {
        showStatus('');
        const size = plural(progress.workload.workItems, 'work-item');
        process.stderr.write(`Simulating ${size} takes a while. --quick runs a sample.\n`);
      }
      showStatus(describeProgress((known = { ...known, ...progress }), !!quick));
    };
    const request = { ...jobRequest(file!, options), ...planOutputs(file!, options), quick };
    const report = await checkJob(engine, request, { signal, onProgress });
    showStatus('');
    const { printf, kernels, leftOut, limitsOf, build } = report;
    const outcome = {
      report,
      text: checkText(report),
      json: { printf, kernels, quick: report.quick, leftOut, limitsOf, buildLog: build?.log },
    };
    return withOutputs(outcome, file!, options, session);
  },
};

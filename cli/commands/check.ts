import { InvalidArgumentError, Option } from 'commander';
import { checkJob } from '../../engine';
import {
  CHECK_TIME_FACTOR,
  type CheckProgress,
  type CheckReport,
  type CheckRequest,
  checkRequestSchema,
  isLarge,
  type KernelCounts,
  MEMORY_SPACES,
  NATIVE_CHECKS,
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

function checksIn(text: string): CheckRequest['only'] {
  const names = text.split(',').map((name) => name.trim().toLowerCase());
  const { data } = checkRequestSchema.shape.only.safeParse(names);
  if (!data) throw new InvalidArgumentError(`It takes some of ${NATIVE_CHECKS.join(', ')}.`);
  return data;
}

function passesIn(text: string): number {
  const { data } = checkRequestSchema.shape.passes.safeParse(Number(text));
  if (!data) throw new InvalidArgumentError('Give a whole number above 0.');
  return data;
}

type CheckOptions = Pick<CheckRequest, 'quick' | 'native' | 'only' | 'passes'>;

export const check: CliCommand<JobOptions & OutputOptions & CheckOptions> = {
  usage: 'check <file>',
  summary: 'find the lines of bad accesses, races and more, on the device or in Oclgrind',
  options: [
    ...jobOptions(`end the check after this long (${DEFAULT_TIMEOUT_SECONDS * CHECK_TIME_FACTOR})`),
    new Option('--native', "check on the job's own device, with probes, and not in the simulator"),
    new Option('--only <checks>', `with --native: only these of ${NATIVE_CHECKS.join(', ')}`)
      .argParser(checksIn)
      .implies({ native: true }),
    new Option('--passes <n>', 'with --native: end a work-item after this many passes of loops')
      .argParser(passesIn)
      .implies({ native: true }),
    new Option('--quick', 'run only the first and last work-group, and a few passes of each loop'),
    ...OUTPUT_OPTIONS,
  ],

  async run([file], { quick, native, only, passes, ...options }, session) {
    const { engine, signal, json } = session;
    let known: CheckProgress = { phase: 'building' };
    const onProgress = (progress: CheckProgress) => {
      if (progress.workload && isLarge(progress.workload) && !quick && !native && !json) {
        showStatus('');
        const size = plural(progress.workload.workItems, 'work-item');
        process.stderr.write(`Simulating ${size} takes a while. --quick runs a sample.\n`);
      }
      showStatus(describeProgress((known = { ...known, ...progress }), !!quick));
    };
    const asked = { quick, native, only, passes };
    const request = { ...jobRequest(file!, options), ...planOutputs(file!, options), ...asked };
    const report = await checkJob(engine, request, { signal, onProgress });
    showStatus('');
    const { printf, kernels, leftOut, limitsOf, build } = report;
    const outcome = {
      report,
      text: checkText(report),
      json: {
        printf,
        kernels,
        quick: report.quick,
        native: report.native,
        leftOut,
        limitsOf,
        buildLog: build?.log,
      },
    };
    return withOutputs(outcome, file!, options, session);
  },
};

import { relative } from 'node:path';
import { InvalidArgumentError, Option } from 'commander';
import { captureApplication, checkTraceTarget, openTrace } from '../../engine';
import {
  activityOf,
  replacedText,
  type CaptureProgress,
  type CaptureReport,
  type CaptureRequest,
} from '../../shared/capture/model';
import {
  formatBytes,
  formatCount,
  formatDuration,
  formatPercent,
  plural,
} from '../../shared/format';
import { LIMITS } from '../../shared/limits';
import { fail } from '../../shared/problem';
import { eventsOf, joinTraces } from '../../shared/trace/columns';
import type { Trace } from '../../shared/trace/model';
import type { CliCommand, Outcome } from '../command';
import { timeoutOption } from '../job-options';
import { paint, plain, sections, showStatus, table } from '../terminal';
import { findingsText, TRACE_OPTION, withTraceSaved, type TraceOptions } from '../trace';

/** With more launches than this, the JSON has no `events`. The trace has them all. */
const MOST_LISTED = 50_000;

function parseCount(text: string): number {
  if (/^[1-9]\d{0,11}$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give a whole number. Launches count from 1.');
}

function parseSize(text: string): number {
  const [, number, prefix = '', unit] = /^(\d+(?:\.\d+)?) *([kmgt])?(i?b)?$/i.exec(text) ?? [];
  const bytes =
    Number(number) *
    (unit?.length === 1 ? 1000 : 1024) ** ' kmgt'.indexOf(prefix.toLowerCase() || ' ');
  if (bytes >= 1 && bytes <= Number.MAX_SAFE_INTEGER) return bytes;
  throw new InvalidArgumentError('Give a size, such as 500MB or 2GiB.');
}

const shortPath = (path: string) =>
  relative('.', path).startsWith('..') ? path : relative('.', path) || '.';

function kernelTable({ kernels }: CaptureReport): string {
  const total = kernels.reduce((sum, { totalNs }) => sum + totalNs, 0);
  const compared = kernels.some(({ before }) => before);
  const rows = kernels.map((kernel) => {
    const { name, launches, totalNs, untimed = 0, jobs, before } = kernel;
    const more = jobs.length > 1 ? ` and ${jobs.length - 1} more` : '';
    const times =
      untimed < launches
        ? [formatDuration(totalNs), formatPercent(totalNs / total || 0)]
        : ['untimed', ''];
    const of = before && before.launches !== launches ? ` in ${formatCount(before.launches)}` : '';
    const earlier = compared
      ? [before?.totalNs ? formatDuration(before.totalNs) + of : '', replacedText(kernel)]
      : [];
    return [
      name,
      formatCount(launches),
      ...times,
      ...earlier,
      jobs[0] ? shortPath(jobs[0]) + more : '',
    ];
  });
  const header = [
    'Kernel',
    'Launches',
    'Total',
    'Share',
    ...(compared ? ['Before', 'Replaced'] : []),
    'Job',
  ];
  return rows.length ? table(header, compared ? 'lrrrrll' : 'lrrrl', rows) : '';
}

function captureText(report: CaptureReport): string {
  const { folder, trace, kernels, device, findings } = report;
  if (!folder) return '';
  const jobs = kernels.reduce((sum, kernel) => sum + kernel.jobs.length, 0);
  const title = [`Captured ${plural(jobs, 'job')} in ${shortPath(folder)}`, device?.name].filter(
    Boolean,
  );
  return sections(
    paint('bold', plain(title.join(' · '))),
    kernelTable(report),
    findingsText(findings),
    trace && paint('dim', plain(`The timeline is ${shortPath(trace)}.`)),
  );
}

export const capture: CliCommand<Omit<CaptureRequest, 'command'> & TraceOptions> = {
  usage: 'capture <command...>',
  summary: 'run an application, and make a trace and jobs of its launches; put -- before it',
  options: [
    new Option('--out <dir>', 'the folder to write').makeOptionMandatory(),
    new Option('--kernel <name>', 'make jobs of this kernel alone'),
    new Option(
      '--launch <n>',
      "a kernel's nth launch, in place of the first of each build",
    ).argParser(parseCount),
    new Option('--no-data', 'copy no buffers, so that the application is hardly slowed'),
    new Option('--replace <dir>', 'use the sources and local sizes as edited in this capture'),
    new Option('--from-source', 'refuse cached binaries, so that it builds from its sources'),
    new Option(
      '--limit <size>',
      `end the recording at this size (${formatBytes(LIMITS.captureBytes)})`,
    ).argParser(parseSize),
    new Option('--device <filter>', "the jobs' device, in place of the application's"),
    timeoutOption('end the application after this long'),
    TRACE_OPTION,
  ],
  refusesHost:
    'Capture runs the application on this machine. Run clwb on the host, and copy the folder from there.',

  async run(command, { trace: copy, ...options }, { engine, signal, json }) {
    if (!command[0]) fail('input', 'Name the application after --.');
    if (copy !== undefined) checkTraceTarget(copy);
    // While the application runs, the terminal is its own.
    const onProgress = (progress: CaptureProgress) =>
      ['reading', 'writing'].includes(progress.phase) && showStatus(activityOf(progress));
    const report = await captureApplication(
      engine,
      { ...options, command: [...command] },
      { signal, stdio: [0, json ? 2 : 1, 2], onProgress },
    );
    showStatus('');
    const { exitCode = null, trace = null, folder, kernels, findings } = report;
    const fields = { exitCode, signal: report.signal, trace, folder, kernels, findings };
    const outcome: Outcome = { report, json: fields, text: captureText(report) };
    const listed = json && kernels.reduce((sum, { launches }) => sum + launches, 0) <= MOST_LISTED;
    if (!trace || (!listed && copy === undefined)) return outcome;

    const pieces: Trace[] = [];
    const { warnings: _warnings, ...origin } = await openTrace(engine, trace, {
      onProgress: ({ events }) => events && pieces.push(events),
    });
    const recording = { ...origin, trace: joinTraces(pieces) };
    const saved = await withTraceSaved(outcome, engine, copy, recording);
    return { ...saved, json: { ...fields, events: listed ? eventsOf(recording.trace) : [] } };
  },
};

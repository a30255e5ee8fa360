import { Option } from 'commander';
import { checkTraceTarget, openTrace } from '../../engine';
import { Stopped } from '../../engine/supervisor/failures';
import { formatBytes, formatCount, formatDuration, plural } from '../../shared/format';
import { LIMITS } from '../../shared/limits';
import { problem } from '../../shared/problem';
import { correctionNote } from '../../shared/trace/clock';
import { eventsOf, joinTraces } from '../../shared/trace/columns';
import type { Recording } from '../../shared/trace/file';
import { finding } from '../../shared/trace/findings';
import { groupsOf } from '../../shared/trace/groups';
import { layingOut } from '../../shared/trace/layout';
import { sortRecords } from '../../shared/trace/listing';
import type { Trace } from '../../shared/trace/model';
import { finished } from '../../shared/trace/slices';
import { formatRunningTime, untimedNote } from '../../shared/trace/untimed';
import { spanOf } from '../../shared/trace/viewport';
import type { CliCommand, Outcome } from '../command';
import { gapsReport } from '../gaps';
import { countUpTo } from '../job-options';
import { paint, plain, sections, table } from '../terminal';
import { findingsText, TRACE_OPTION, type TraceOptions, withTraceSaved } from '../trace';

const LISTED_GAPS = 10;
/** The text of more would be longer than a program can hold in one string. */
const MOST_LISTED = 1_500_000;

function describe(
  { trace, subject, device, computeUnits }: Recording,
  json: boolean,
  most: number,
) {
  const layout = finished(layingOut(trace));
  const gaps = gapsReport(layout, most);
  const groups = sortRecords(finished(groupsOf(trace, layout.ordered)), {
    key: 'total',
    descending: true,
  });
  const findings = finished(finding(trace, computeUnits, layout.busy));
  if (json) {
    const events = trace.command.length > MOST_LISTED ? [] : eventsOf(trace);
    const totals = groups.map(({ type, label, count, total, median, p95, bytes }) => {
      return { type, label, count, totalNs: total, medianNs: median, p95Ns: p95, bytes };
    });
    return {
      json: {
        subject,
        tracedOn: device,
        clock: trace.clock,
        clockScale: trace.clockScale,
        events,
        groups: totals,
        ...gaps.json,
        findings,
      },
    };
  }
  const rows = groups.map(({ type, label, count, total, median, p95, bytes }) => [
    type,
    label,
    formatCount(count),
    ...[total, median, p95].map(formatRunningTime),
    bytes ? formatBytes(bytes) : '',
  ]);
  const length = `${plural(trace.command.length, 'command')} in ${formatDuration(spanOf(layout.extent))}`;
  const clock = trace.clock === 'host' && "by the host's clock";
  return {
    text: sections(
      paint('bold', plain([subject, device, length, clock].filter(Boolean).join(' · '))),
      table(['Command', 'Of', 'Count', 'Total', 'Median', 'p95', 'Size'], 'llrrrrr', rows),
      correctionNote(trace),
      untimedNote(trace),
      gaps.text,
      findingsText(findings),
    ),
  };
}

export const trace: CliCommand<TraceOptions & { gaps?: number }> = {
  usage: 'trace <file>',
  summary: "sum up a Chrome trace: one of clwb's, or the OpenCL Intercept Layer's",
  options: [
    TRACE_OPTION,
    new Option('--gaps <count>', `list this many of the longest gaps (${LISTED_GAPS})`).argParser(
      countUpTo(LIMITS.listedGaps),
    ),
  ],

  async run([file], options, { engine, signal, json }): Promise<Outcome> {
    if (options.trace !== undefined) checkTraceTarget(options.trace, file);
    const pieces: Trace[] = [];
    const opened = await openTrace(engine, file!, {
      signal,
      onProgress: ({ events }) => events && pieces.push(events),
    }).catch((error) => (error instanceof Stopped ? undefined : Promise.reject(error)));
    if (!opened) return { report: { status: 'failed', stopped: true, problems: [] } };

    const { warnings, ...origin } = opened;
    const recording = { ...origin, trace: joinTraces(pieces.splice(0)) };
    const unlisted =
      json && recording.trace.command.length > MOST_LISTED
        ? [
            `"events" is empty, since the trace has more than ${formatCount(MOST_LISTED)} commands. To get them, save it as CSV with --trace.`,
          ]
        : [];
    const problems = [...warnings, ...unlisted].map((text) =>
      problem('input', text, { severity: 'warning', file }),
    );
    const outcome = {
      report: { status: 'ok', problems } as const,
      ...describe(recording, json, options.gaps ?? LISTED_GAPS),
    };
    return withTraceSaved(outcome, engine, options.trace, recording);
  },
};

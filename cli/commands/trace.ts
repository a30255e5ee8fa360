import { checkTraceTarget, openTrace } from '../../engine';
import { Stopped } from '../../engine/supervisor/failures';
import { formatBytes, formatCount, formatDuration, plural } from '../../shared/format';
import { problem } from '../../shared/problem';
import { correctionNote } from '../../shared/trace/clock';
import { eventsOf, joinTraces } from '../../shared/trace/columns';
import type { Recording } from '../../shared/trace/file';
import { findingsOf } from '../../shared/trace/findings';
import { groupsOf } from '../../shared/trace/groups';
import { extentOf } from '../../shared/trace/layout';
import { eventsPassing, sortRecords } from '../../shared/trace/listing';
import type { Trace } from '../../shared/trace/model';
import { formatRunningTime, untimedNote } from '../../shared/trace/untimed';
import { spanOf } from '../../shared/trace/viewport';
import type { CliCommand, Outcome } from '../command';
import { paint, plain, sections, table } from '../terminal';
import { findingsText, TRACE_OPTION, type TraceOptions, withTraceSaved } from '../trace';

function describe({ trace, subject, device, computeUnits }: Recording, json: boolean) {
  const groups = sortRecords(groupsOf(trace, eventsPassing(trace, { query: '' })), {
    key: 'total',
    descending: true,
  });
  const findings = findingsOf(trace, computeUnits);
  if (json) {
    const events = eventsOf(trace);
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
  const length = `${plural(trace.command.length, 'command')} in ${formatDuration(spanOf(extentOf(trace)))}`;
  const clock = trace.clock === 'host' && "by the host's clock";
  return {
    text: sections(
      paint('bold', plain([subject, device, length, clock].filter(Boolean).join(' · '))),
      table(['Command', 'Of', 'Count', 'Total', 'Median', 'p95', 'Size'], 'llrrrrr', rows),
      correctionNote(trace),
      untimedNote(trace),
      findingsText(findings),
    ),
  };
}

export const trace: CliCommand<TraceOptions> = {
  usage: 'trace <file>',
  summary: "sum up a Chrome trace: one of clwb's, or the OpenCL Intercept Layer's",
  options: [TRACE_OPTION],

  async run([file], options, { engine, signal, json }): Promise<Outcome> {
    if (options.trace !== undefined) checkTraceTarget(options.trace, file);
    const pieces: Trace[] = [];
    const opened = await openTrace(engine, file!, {
      signal,
      onProgress: ({ events }) => events && pieces.push(events),
    }).catch((error) => (error instanceof Stopped ? undefined : Promise.reject(error)));
    if (!opened) return { report: { status: 'failed', stopped: true, problems: [] } };

    const { warnings, ...origin } = opened;
    const recording = { ...origin, trace: joinTraces(pieces) };
    const problems = warnings.map((text) => problem('input', text, { severity: 'warning', file }));
    const outcome = { report: { status: 'ok', problems } as const, ...describe(recording, json) };
    return withTraceSaved(outcome, engine, options.trace, recording);
  },
};

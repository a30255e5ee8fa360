import {
  formatBytes,
  formatCount,
  formatDuration,
  formatRate,
  formatShape,
} from '../shared/format';
import type { InspectReport, RunReport } from '../shared/task';
import { correctionNote } from '../shared/trace/clock';
import { totalsOf } from '../shared/trace/columns';
import type { Trace } from '../shared/trace/model';
import { formatRunningTime, untimedNote } from '../shared/trace/untimed';
import type { BufferPreview } from './preview';
import { paint, plain, sections, table } from './terminal';

const PREVIEW_COLUMNS = 72;

/** `NVIDIA H100 (NVIDIA CUDA) · built in 39.0 ms` */
export function headline({ device, build }: InspectReport): string {
  if (!device) return '';
  const built = build?.kernels.length ? ` · built in ${formatDuration(build.ms * 1e6)}` : '';
  const where = [device.platform, device.host].filter(Boolean).join(' on ');
  return `${paint('bold', plain(device.name))} (${plain(where)})${built}`;
}

function commandsText(trace: Trace): string {
  const rows = totalsOf(trace).map(({ type, label, count, ns, bytes }) => [
    type,
    label,
    formatCount(count),
    formatRunningTime(ns),
    bytes ? formatBytes(bytes) : '',
    bytes && ns ? formatRate((bytes / ns) * 1e9, 'B/s') : '',
  ]);
  if (!rows.length) return '';
  const text = table(['Command', 'Of', 'Count', 'Time', 'Size', 'Rate'], 'llrrrr', rows);
  const byHost =
    trace.clock === 'host' &&
    "This driver's timestamps are unusable, so these times are the host's.";
  return [text, byHost, correctionNote(trace), untimedNote(trace)].filter(Boolean).join('\n');
}

function valuesText({ first, length }: BufferPreview): string {
  const items = first.map((item) => (Array.isArray(item) ? `(${item.join(', ')})` : String(item)));
  while (items.length > 1 && items.join(', ').length > PREVIEW_COLUMNS) items.pop();
  return [...items, ...(items.length < length ? ['...'] : [])].join(', ');
}

export function runText(report: RunReport, buffers: readonly BufferPreview[]): string {
  const rows = buffers.map((buffer) => [
    buffer.name,
    buffer.type,
    formatShape(buffer.shape),
    valuesText(buffer),
  ]);
  return sections(
    headline(report),
    plain(report.printf).trimEnd(),
    commandsText(report.trace),
    rows.length > 0 && table(['Buffer', 'Type', 'Shape', 'Values'], 'llrl', rows),
    report.driverOutput.trim() &&
      `${paint('dim', 'Driver output')}\n${plain(report.driverOutput).trim()}`,
  );
}

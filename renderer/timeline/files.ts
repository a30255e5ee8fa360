import { baseName } from '../../shared/paths';
import { joining, joinTraces } from '../../shared/trace/columns';
import {
  mayBeTrace,
  piecesOf,
  subjectOf,
  type OpenProgress,
  type TraceFormat,
} from '../../shared/trace/file';
import type { Trace } from '../../shared/trace/model';
import { noteRecent } from '../documents/recent';
import { call } from '../ipc';
import { enterLayout, showPanel } from '../workbench/layout';
import { attempt } from '../workbench/notices';
import { inBackground } from './background';
import { show, useTimeline } from './store';

const { getState, setState } = useTimeline;

const EVENTS_A_PIECE = 2 ** 16;

let current: AbortController | undefined;

/** Shows `title` and a Stop button while `action` goes. A second one stops the first. */
async function withStopButton(title: string, action: (signal: AbortSignal) => Promise<unknown>) {
  current?.abort();
  const controller = (current = new AbortController());
  setState({ transfer: { title, stop: () => controller.abort() } });
  try {
    await action(controller.signal);
  } catch (error) {
    if (!controller.signal.aborted) throw error;
  } finally {
    if (current === controller) setState({ transfer: undefined });
  }
}

/** What the timeline showed stays if the file can't be read. */
export function openTraceFile(path: string, display = show): Promise<void> {
  enterLayout('measure');
  showPanel('timeline');
  return withStopButton(`Opening ${baseName(path)}`, async (signal) => {
    const pieces: Trace[] = [];
    function onProgress({ share, events }: OpenProgress) {
      if (events) pieces.push(events);
      else if (!signal.aborted) setState({ transfer: { ...getState().transfer!, share } });
    }
    const { warnings, ...origin } = await call('trace.open', { path }, { signal, onProgress });
    const trace = await inBackground(joining(pieces.splice(0)), () => !signal.aborted);
    if (!trace) return;
    await display({ ...origin, trace }, { kind: 'file', path, warnings });
    noteRecent({ path, folder: false });
  });
}

export async function openIfTrace(path: string): Promise<boolean> {
  const isTrace = mayBeTrace(path) && (await call('trace.sniff', { path }));
  if (isTrace) void attempt(() => openTraceFile(path));
  return isTrace;
}

export async function chooseTraceFile(display = show): Promise<void> {
  const path = await call('trace.choose', undefined);
  if (path) await openTraceFile(path, display);
}

export async function exportTrace(format: TraceFormat): Promise<void> {
  const { trace, subject, device, computeUnits, source } = getState().shown!;
  const path = await call('trace.chooseTarget', { name: subjectOf(source.path), format });
  if (!path) return;
  await withStopButton(`Saving ${baseName(path)}`, async (signal) => {
    const id = Date.now();
    try {
      // In one message, ten million commands would hold up the window for seconds.
      for (const piece of piecesOf(trace, EVENTS_A_PIECE)) {
        // A piece's columns are views, and a message would take all that is behind them.
        await call('trace.piece', { id, events: joinTraces([piece]) });
        if (signal.aborted) return;
      }
      await call('trace.save', { path, id, origin: { subject, device, computeUnits } }, { signal });
    } finally {
      await call('trace.piece', { id });
    }
  });
}

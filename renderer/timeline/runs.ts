import { joining } from '../../shared/trace/columns';
import { recordingOf, type Recording } from '../../shared/trace/file';
import type { Trace } from '../../shared/trace/model';
import { onMoved } from '../documents/moves';
import { useDocuments } from '../documents/store';
import { useRun } from '../run/store';
import { showPanel } from '../workbench/layout';
import { inBackground } from './background';
import { showAsSecond } from './pair';
import { show, useTimeline, type Source } from './store';

/** A run shorter than this is drawn once, at its end. */
const LEAST_PAUSE_MS = 250;
/** Each update lays the whole trace out, so they come less often as it grows. */
const PAUSE_PER_COST = 8;

/** An update takes several frames, so it waits for this long a pause in typing. */
const TYPING_PAUSE_MS = 500;
let typedAt = -Infinity;

/** A run under way. */
class Stream {
  private pieces: Trace[] = [];
  private pause = LEAST_PAUSE_MS;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(readonly source: Source) {}

  add(piece: Trace): void {
    this.pieces.push(piece);
    this.schedule();
  }

  end(): void {
    clearTimeout(this.timer);
    this.pieces = [];
  }

  private schedule(): void {
    this.timer ??= setTimeout(() => void this.draw(), this.pause);
  }

  private async draw(): Promise<void> {
    const began = performance.now();
    if (began - typedAt < TYPING_PAUSE_MS) {
      this.timer = undefined;
      return this.schedule();
    }
    const pieces = [...this.pieces];
    const trace = await inBackground(joining(pieces), () => this.pieces.length > 0);
    if (!trace || !this.pieces.length) return;
    this.pieces.splice(0, pieces.length, trace);
    if (trace.command.length) await show(recordingOf(trace, this.source.path), this.source, true);
    // React has drawn by then, and that counts too.
    await new Promise((resolve) => setTimeout(resolve));
    this.pause = Math.max(LEAST_PAUSE_MS, PAUSE_PER_COST * (performance.now() - began));
    this.timer = undefined;
    if (this.pieces.length > 1) this.schedule();
  }
}

let stream: Stream | undefined;
let lastSource: Source | undefined;
/** The last two runs that recorded anything, the newer first. */
let recent: { recording: Recording; source: Source }[] = [];

/** The newest run that is not the main trace. */
export function otherRun() {
  const { shown } = useTimeline.getState();
  return shown && recent.find(({ recording }) => recording.trace !== shown.trace);
}

export function showOtherRun(): Promise<void> {
  const { recording, source } = otherRun()!;
  showPanel('timeline');
  return showAsSecond(recording, source);
}

export function showLastRun(): void {
  const { report } = useRun.getState();
  if (report && lastSource)
    void show(recordingOf(report.trace, lastSource.path, report.device), lastSource);
}

export function followRuns(): void {
  onMoved((from, to) => {
    if (lastSource?.path !== from) return;
    const isShown = useTimeline.getState().shown?.source === lastSource;
    lastSource = { ...lastSource, path: to };
    if (isShown) showLastRun();
  });
  useDocuments.subscribe((now, before) => {
    if (now.documents !== before.documents) typedAt = performance.now();
  });
  useRun.subscribe(({ underWay }) => {
    if (underWay) {
      stream ??= new Stream({ kind: 'run', path: underWay.jobPath!, at: new Date() });
      if (underWay.progress?.events) stream.add(underWay.progress.events);
    } else if (stream) {
      stream.end();
      lastSource = stream.source;
      stream = undefined;
      const { report } = useRun.getState();
      if (report?.trace.command.length && report.trace !== recent[0]?.recording.trace) {
        const recording = recordingOf(report.trace, lastSource.path, report.device);
        recent = [{ recording, source: lastSource }, ...recent.slice(0, 1)];
      }
      showLastRun();
    }
  });
}

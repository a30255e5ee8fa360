import { resolve } from 'node:path';
import { checkSaveTarget, checkTraceTarget } from '../engine';
import { fail } from '../shared/problem';
import type { JobRequest, RunOutput, Report } from '../shared/task';
import { allocateTrace, eventsOf } from '../shared/trace/columns';
import { recordingOf } from '../shared/trace/file';
import type { Outcome, Session } from './command';
import { SAVE_OPTION, withBuffersSaved, type Save } from './save';
import { TRACE_OPTION, withTraceSaved, type TraceOptions } from './trace';

export interface OutputOptions extends TraceOptions {
  readonly save?: readonly Save[];
}

/** For every command that executes a job once, or has one execution that stands for the rest. */
export const OUTPUT_OPTIONS = [SAVE_OPTION, TRACE_OPTION];

/** Refuses a slip in a file's name before it costs a run, and gives what the task must keep. */
export function planOutputs(
  file: string,
  { save = [], trace }: OutputOptions,
): Pick<JobRequest, 'keep'> {
  const paths = save.map((target) => checkSaveTarget(target).path);
  if (trace !== undefined) {
    checkTraceTarget(trace, file);
    if (paths.includes(resolve(trace))) fail('input', `${trace} is named twice.`);
  }
  return { keep: save.map(({ buffer }) => buffer) };
}

/** Adds the execution's events to an outcome, and carries out `--save` and `--trace`. */
export async function withOutputs(
  outcome: Outcome & { readonly report: Report & RunOutput },
  file: string,
  { save = [], trace: path }: OutputOptions,
  session: Session,
): Promise<Outcome> {
  const { trace = allocateTrace(0), resultId, device } = outcome.report;
  const events = session.json && eventsOf(trace);
  const timed = {
    ...outcome,
    json: { events, clock: trace.clock, clockScale: trace.clockScale, ...outcome.json },
  };
  const saved = await withBuffersSaved(timed, session, save, resultId);
  return withTraceSaved(saved, session.engine, path, recordingOf(trace, file, device));
}

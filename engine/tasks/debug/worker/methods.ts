import { randomUUID } from 'node:crypto';
import { Resources } from '../../../../native-bridge';
import type { DebugReport, DebugRequest } from '../../../../shared/debug/model';
import type { DebugView, Row, ValueQuery, ViewQuery } from '../../../../shared/debug/view';
import { fail } from '../../../../shared/problem';
import type { Trace } from '../../../../shared/trace/model';
import { keepResult } from '../../../worker/results';
import { Moment } from '../record/moment';
import { opening, type Wanted } from '../record/opening';
import type { RunRecord } from '../record/record';
import { rowOf } from '../record/rows';
import { viewOf } from '../record/view';
import { RECORD_GONE, type Symbols } from '../symbols';
import { ProbedRun, type Aim, type ProbedOutcome, type ProbedRequest } from './probed-run';
import { Recorder } from './recording';

export { findWriter, surveyLaunch } from './surveys';

/** The one record that a worker keeps, with its copies of the buffers. */
let latest: { id: string; record: RunRecord; resources: Resources } | undefined;

export interface RecordRequest extends ProbedRequest {
  readonly aim: Aim;
  readonly symbols: readonly Symbols[];
  readonly asked: Pick<DebugRequest, 'item' | 'whole' | 'keep'> &
    Wanted & { readonly events: number };
}

export type Recorded = ProbedOutcome &
  Partial<ReturnType<typeof opening>> &
  Pick<DebugReport, 'recording' | 'resultId'>;

export function recordLaunch(
  { aim, symbols, asked, ...request }: RecordRequest,
  onEvents: (events: Trace) => void,
): Recorded {
  using run = new ProbedRun(request, onEvents);
  let resources = new Resources();
  try {
    const recorder = new Recorder(run, resources);
    run.aimAt(aim, (launch) => {
      const own = symbols.find(({ kernels }) => Object.hasOwn(kernels, launch.info.name))!;
      const { onEnd, ...provision } = recorder.provide(launch, own, asked);
      return { ...provision, onEnd: (note) => (onEnd!(note), (run.finished = !asked.whole)) };
    });
    const outcome = run.run();
    if (outcome.larger) return outcome;
    if (!recorder.made) return outcome.abortedMs === undefined ? run.miss(aim) : outcome;
    const { record, facts } = recorder.made;
    const opened = opening(record, asked);
    let resultId: string | undefined;
    if (asked.keep?.length && outcome.abortedMs === undefined) {
      run.execution.download();
      resultId = keepResult(run.execution.buffers.takeResults());
    }
    const [id, earlier] = [randomUUID(), latest?.resources];
    latest = { id, record, resources };
    resources = earlier ?? new Resources();
    const recording = {
      ...facts,
      id,
      item: record.idOf(record.run.chosen),
      events: record.events.count,
    };
    return { ...outcome, ...opened, recording, resultId };
  } finally {
    resources.release();
  }
}

function recordFor({ recordId, at }: ValueQuery | ViewQuery): RunRecord {
  if (latest?.id !== recordId) return fail('input', RECORD_GONE);
  const { record } = latest;
  const isThere = at.item < record.items && at.stop < record.timeline(at.item).stops.length;
  return isThere ? record : fail('input', 'The record has no such stop.');
}

export const viewRecord = (query: ViewQuery): DebugView => viewOf(recordFor(query), query);

export const valueInRecord = (query: ValueQuery): Row =>
  rowOf(new Moment(recordFor(query), query.at, query.frame), query.expression);

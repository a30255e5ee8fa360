import {
  itemText,
  type Breakpoint,
  type DebugReport,
  type DebugRequest,
} from '../../../shared/debug/model';
import { LIMITS } from '../../../shared/limits';
import { fail, problem, ProblemError, type Problem } from '../../../shared/problem';
import type { TaskContext } from '../../../shared/task';
import { joinTraces } from '../../../shared/trace/columns';
import type { Trace } from '../../../shared/trace/model';
import { annotator, Task, type Engine } from '../../pipeline';
import { probeJob } from '../../probes/of-job';
import { writerProbes } from './probes/survey';
import { Session } from './session';
import { launchSteps, type Element } from './symbols';
import type { Surveyed } from './worker/surveys';

/** What to record, and why that. */
interface Target extends Pick<DebugRequest, 'launch' | 'item'> {
  readonly breakpoints: Breakpoint[];
  readonly store?: Element;
  readonly why?: string;
}

/** A search that found nothing may have been ended by a fault, which then is the better answer. */
function notFound({ findings }: { findings: readonly Problem[] }, message: string): never {
  throw new ProblemError([problem('launch', message), ...findings]);
}

async function firstWhere(
  session: Session,
  { launch }: DebugRequest,
  where: Breakpoint,
): Promise<Target> {
  const at = session.requireCode(where);
  const { condition } = where;
  const found = await session.survey(launch, { at, expression: condition || '1', wants: 'first' });
  const what = `reaches line ${at.line}${condition ? ` with ${condition}` : ''}`;
  if (!found.item)
    return notFound(
      found,
      `No work-item ${found.facts ? `of launch ${found.facts.launch} ` : ''}${what}.`,
    );
  const why = `Work-item ${itemText(found.item)} is the first that ${what}.`;
  return {
    launch: found.facts!.launch,
    item: [...found.item],
    breakpoints: [{ ...at, condition }],
    why,
  };
}

async function writerOf(
  session: Session,
  task: Task,
  wrote: NonNullable<DebugRequest['wrote']>,
): Promise<Target> {
  const { prepared } = session;
  const probed = await probeJob(task, prepared, (subject) =>
    writerProbes(subject, prepared.device),
  );
  const found = await session.run<Surveyed>(probed, (request, options) =>
    session.client.call('findWriter', { ...request, ...wrote }, options),
  );
  const element = `${wrote.buffer}[${wrote.index}]`;
  if (!found.item)
    return notFound(
      found,
      `No work-item writes ${element}. It holds what the job's other steps put there.`,
    );
  const later = found.overwritten ? ' A later step that is no kernel changes it.' : '';
  const why = `Work-item ${itemText(found.item)} is the last to write ${element}.${later}`;
  return {
    launch: found.facts!.launch,
    item: [...found.item],
    breakpoints: [],
    why,
    store: found.store,
  };
}

function targetOf(session: Session, task: Task<DebugRequest>): Target | Promise<Target> {
  const { request } = task;
  const { launch, item, where, wrote, list, breakpoints = [] } = request;
  if (wrote) return writerOf(session, task, wrote);
  if (where) return firstWhere(session, request, where);
  // The window has breakpoints in other jobs' files too, and shows itself which have no code.
  const lines = list
    ? breakpoints.map((one) => ({ ...one, ...session.requireCode(one) }))
    : breakpoints;
  return { launch, item, breakpoints: lines };
}

/** Records what one work-group does in one launch of a job. */
export async function debugJob(
  engine: Engine,
  request: DebugRequest,
  { signal }: TaskContext = {},
): Promise<DebugReport> {
  const task = new Task(engine, request, signal);
  let outcome: Omit<DebugReport, 'status' | 'problems'> = { steps: [], leftOut: [], printf: '' };
  const report = await task.report(async () => {
    const session = await Session.open(task);
    const { prepared, recording, symbols } = session;
    outcome = { ...outcome, steps: launchSteps(prepared.job.job).map(({ kernel }) => kernel) };
    const { launch, item, breakpoints, why, store } = await targetOf(session, task);
    const { list, toFault, whole, keep, events = LIMITS.debugEvents } = request;
    const asked = {
      item,
      breakpoints,
      store,
      list,
      toFault,
      whole: whole || !!keep?.length,
      keep,
      events,
    };
    const aim = session.aim(launch, breakpoints);
    let pieces: Trace[] = [];
    const made = await session.run(recording, (given, options) => {
      const annotate = annotator(prepared.job, prepared.build);
      pieces = [];
      const onProgress = (piece: Trace) => pieces.push(annotate(piece));
      return session.client.call(
        'recordLaunch',
        { ...given, aim, symbols, asked },
        { ...options, onProgress },
      );
    });
    task.problems.push(...made.warnings, ...made.findings, ...session.output.problems);
    if (!made.recording) fail('launch', 'The job did not get as far as that launch.');
    for (const id of [made.recording.id, made.resultId]) engine.results.add(id, prepared.worker);
    const { start, stops, resultId, said = why, gaps = [] } = made;
    outcome = {
      ...{ ...outcome, start, stops, resultId, said },
      recording: made.recording,
      leftOut: [...gaps, ...recording.leftOut],
      printf: session.output.text('stdout'),
      trace: joinTraces(pieces),
    };
  });
  return { ...report, ...outcome };
}

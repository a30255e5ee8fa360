import type { LaunchWatchReport, LaunchWatchRequest } from '../../../shared/debug/model';
import { formatCount } from '../../../shared/format';
import { fail } from '../../../shared/problem';
import type { TaskContext } from '../../../shared/task';
import { isInteger } from '../../../shared/types/scalars';
import { Task, type Engine } from '../../pipeline';
import { Session } from './session';

/** Makes a buffer of what an expression is at a line, with an element for each work-item of a launch. */
export async function watchLaunch(
  engine: Engine,
  request: LaunchWatchRequest,
  { signal }: TaskContext = {},
): Promise<LaunchWatchReport> {
  const task = new Task(engine, request, signal);
  let outcome: Pick<LaunchWatchReport, 'resultId' | 'buffer' | 'said'> = {};
  const report = await task.report(async () => {
    const session = await Session.open(task);
    const { launch, expression } = request;
    const at = session.requireCode(request.at);
    const { values, facts, findings } = await session.survey(launch, {
      at,
      expression,
      wants: 'values',
    });
    task.problems.push(...findings);
    if (!values) fail('launch', 'The job did not get as far as that launch.');
    const { resultId, buffer, missing } = values;
    if (missing === buffer.length)
      fail(
        'launch',
        `No work-item of launch ${facts!.launch} has a value of ${expression} at line ${at.line}.`,
        at,
      );
    engine.results.add(resultId, session.prepared.worker);
    const filler = 'scalar' in buffer.type && isInteger(buffer.type.scalar) ? '0' : 'NaN';
    const gaps = missing
      ? ` ${formatCount(missing)} of ${formatCount(buffer.length)} have none there, and show ${filler}.`
      : '';
    const said = `${expression} at each work-item's last arrival at line ${at.line} of ${facts!.kernel}, in a new run of launch ${facts!.launch}.${gaps}`;
    outcome = { resultId, buffer, said };
  });
  return { ...report, ...outcome };
}

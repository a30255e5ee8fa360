import type { CommandKeys, StepOf } from '../../../shared/job/schema';
import { at } from '../../../shared/problem';
import { HOST_TRACK } from '../../../shared/trace/model';
import { compileIssuer, type Enqueue } from './command';
import type { Action, StepContext } from './step';

function compileFixed(step: CommandKeys, label: string, context: StepContext, enqueue: Enqueue) {
  const issuer = compileIssuer(step, context);
  const site = issuer.site({ label });
  return () => void issuer.issue(site, enqueue);
}

export function compileMarker(step: StepOf<'marker'>, context: StepContext): Action {
  const label = step.marker === true ? (step.id ?? 'marker') : step.marker;
  return compileFixed(step, label, context, (queue, options) => queue.marker(options));
}

export function compileBarrier(step: StepOf<'barrier'>, context: StepContext): Action {
  const label = step.barrier === true ? (step.id ?? 'barrier') : step.barrier;
  return compileFixed(step, label, context, (queue, options) => queue.barrier(options));
}

export function compileMigrate(step: StepOf<'migrate'>, context: StepContext): Action {
  const { execution, path } = context;
  const named = step.migrate.map((name, i) =>
    at([...path, 'migrate', i], () => execution.buffers.get(name)),
  );
  const slots = [...new Set(named)];
  const toHost = step.to === 'host';
  return compileFixed(step, slots.map(({ name }) => name).join(', '), context, (queue, options) =>
    queue.migrate(
      slots.map((slot) => slot.memory!),
      { ...options, toHost },
    ),
  );
}

export function compileUserEvent(step: StepOf<'userEvent'>, context: StepContext): Action {
  const { recorder, events, built } = context.execution;
  const site = recorder.site({ label: step.userEvent, path: context.path }, HOST_TRACK);
  const now = built.runtime.readClock();
  return () => events.set(step.userEvent, recorder.open(site, now));
}

export function compileComplete(step: StepOf<'complete'>, { execution }: StepContext): Action {
  const { recorder, events } = execution;
  return () => recorder.complete(events.of([step.complete])[0]!.recorded);
}

export function compileWait({ wait }: StepOf<'wait'>, { execution, path }: StepContext): Action {
  const { queues, events, recorder } = execution;
  return () => {
    queues.flush();
    const awaited = events.of(wait).map(({ recorded }) => recorded);
    const indices = awaited.map(({ index }) => index);
    recorder.waiting(
      'clWaitForEvents',
      indices,
      () => awaited.forEach(({ event }) => event.wait()),
      path,
    );
  };
}

export function compileFinish({ finish }: StepOf<'finish'>, context: StepContext): Action {
  const { queues, recorder } = context.execution;
  const target =
    finish === true ? queues : at([...context.path, 'finish'], () => queues.get(finish));
  return () => recorder.waiting('clFinish', finish, () => target.finish(), context.path);
}

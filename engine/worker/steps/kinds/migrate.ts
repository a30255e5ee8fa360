import type { MigrateStep } from '../../../../shared/job/steps/migrate';
import { at } from '../../../../shared/problem';
import { compileFixed } from '../command';
import type { StepContext, Action } from '../step';

export function compileMigrate(step: MigrateStep, context: StepContext): Action {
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

import { at, fail } from '../../../../shared/problem';
import { compileFixed } from '../command';
import type { StepCompiler } from '../step';

export const compileMigrate: StepCompiler<'migrate'> = (step, context) => {
  const { execution, path } = context;
  const named = step.migrate.map((name, i) =>
    at([...path, 'migrate', i], () => execution.buffers.get(name)),
  );
  const slots = [...new Set(named)];
  const svm = named.findIndex((slot) => slot.svm);
  if (svm >= 0) {
    const message = `${step.migrate[svm]} is SVM, and "migrate" moves only buffers and images.`;
    fail('input', message, { path: [...path, 'migrate', svm] });
  }
  const toHost = step.to === 'host';
  const label = slots.map(({ name }) => name).join(', ');
  return compileFixed(step, label, context, (queue, options) => {
    const memories = slots.map((slot) => slot.memory!);
    return queue.migrate(memories, { ...options, toHost });
  });
};

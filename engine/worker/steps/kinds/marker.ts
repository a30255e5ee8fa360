import { compileFixed } from '../command';
import type { StepCompiler } from '../step';

export const compileMarker: StepCompiler<'marker'> = (step, context) => {
  const label = step.marker === true ? (step.id ?? 'marker') : step.marker;
  return compileFixed(step, label, context, (queue, options) => queue.marker(options));
};

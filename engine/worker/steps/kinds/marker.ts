import type { MarkerStep } from '../../../../shared/job/steps/marker';
import { compileFixed } from '../command';
import type { StepContext, Action } from '../step';

export function compileMarker(step: MarkerStep, context: StepContext): Action {
  const label = step.marker === true ? (step.id ?? 'marker') : step.marker;
  return compileFixed(step, label, context, (queue, options) => queue.marker(options));
}

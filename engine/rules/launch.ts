import { formatShape } from '../../shared/format';
import { errorFields } from '../../shared/opencl/violation';
import { problem, asWarning, type Problem } from '../../shared/problem';
import type { RuleViolation, LaunchFacts, LaunchRule } from './model';
import { localMemoryOver, PROMISE_RULES, RESOURCE_RULES } from './resources';
import { groupOverDevice, groupOverKernel, launchIsEmpty, SIZE_RULES } from './sizes';

function firstBreach(rules: readonly LaunchRule[], launch: LaunchFacts): RuleViolation | undefined {
  for (const rule of rules) {
    const breach = rule(launch);
    if (breach) return breach;
  }
  return undefined;
}

function problemOf(
  { error, message, field, ...advice }: RuleViolation,
  { path }: LaunchFacts,
): Problem {
  const code = error && errorFields(error);
  return problem('launch', message, { ...code, ...advice, path: [...path, ...field] });
}

/** Why the launch must not reach the driver: what is wrong with its sizes, and with what it uses. */
export const launchErrors = (launch: LaunchFacts): Problem[] =>
  [SIZE_RULES, RESOURCE_RULES]
    .flatMap((rules) => firstBreach(rules, launch) ?? [])
    .map((breach) => problemOf(breach, launch));

/** What is doubtful in a launch that may go ahead. */
export const launchWarnings = (launch: LaunchFacts): Problem[] =>
  [launchIsEmpty, ...PROMISE_RULES]
    .flatMap((rule) => rule(launch) ?? [])
    .map((breach) => asWarning(problemOf({ ...breach, error: undefined }, launch)));

/** The limits that were left to the driver. They explain a refusal. */
const LEFT_TO_THE_DRIVER: readonly LaunchRule[] = [
  localMemoryOver,
  ...PROMISE_RULES,
  (launch) => groupOverKernel(launch, launch.kernel.workGroupSize),
  groupOverDevice,
];
const LIMIT_ERRORS = new Set(['CL_OUT_OF_RESOURCES', 'CL_INVALID_WORK_GROUP_SIZE']);

/** Gives a driver's refusal of the launch its numbers, and the rule behind it where there is one. */
export function explainRefusal(refusal: Problem, launch: LaunchFacts): Problem {
  const { code, name = '', call } = refusal;
  const breach = LIMIT_ERRORS.has(name) && firstBreach(LEFT_TO_THE_DRIVER, launch);
  if (breach) return { ...problemOf(breach, launch), code, name, call };

  const { kernel, global, local, path } = launch;
  const group = local ? `local size ${formatShape(local)}` : 'no local size';
  const message = `The driver refused kernel ${kernel.name} at global size ${formatShape(global)} with ${group}: ${refusal.message}`;
  return { ...refusal, message, path };
}

import { OpenCLError, type Device } from '../../../../native-bridge';
import type { LaunchStep } from '../../../../shared/job/schema';
import type { KernelInfo } from '../../../../shared/kernel';
import { ProblemError } from '../../../../shared/problem';
import type { ProgramSource } from '../../../protocol/requests';
import { namesReached } from '../../../rules/calls';
import { explainRefusal, launchErrors } from '../../../rules/launch';
import {
  ARGUMENT_LIMITS,
  type ArgumentLimits,
  type Geometry,
  type LaunchFacts,
} from '../../../rules/model';
import type { BuiltProgram } from '../../programs';
import type { StepContext, JobState } from '../step';

const argumentLimits = (device: Device) =>
  Object.fromEntries(
    ARGUMENT_LIMITS.map((name) => [name, Number(device.getInfo(name))]),
  ) as ArgumentLimits;

const answers = new WeakMap<KernelInfo, Map<RegExp, boolean>>();

function kernelMayCall(
  built: BuiltProgram,
  source: ProgramSource,
  kernel: KernelInfo,
  name: RegExp,
): boolean {
  const known = answers.get(kernel) ?? new Map<RegExp, boolean>();
  answers.set(kernel, known);
  const ask = () => {
    const texts = [source.text, ...Object.values(source.headers)];
    if (!texts.some((text) => name.test(text) || text.includes('##'))) return false;
    const { functions, guessed } = built.types.outlined;
    const reached = guessed ? undefined : namesReached(functions, kernel.name);
    return !reached || [...reached].some((callee) => name.test(callee));
  };
  if (!known.has(name)) known.set(name, ask());
  return known.get(name)!;
}

/** The function refuses a launch that breaks a rule, and gives the facts of one that does not. */
export function compileRules(step: LaunchStep, kernel: KernelInfo, context: StepContext) {
  const { programs, request } = context.execution;
  const { built, source } = programs.of(kernel.name);
  const { device } = built.runtime;
  const { job } = request;
  const [limits, options] = [argumentLimits(device), source.options];
  const mayCall = (name: RegExp) => kernelMayCall(built, source, kernel, name);
  const unchanging = { device, limits, kernel, mayCall, options, job, step, path: context.path };
  return ({ global, local, offset }: Geometry, bytes: readonly number[]): LaunchFacts => {
    const facts = { global, local, offset, bytes, ...unchanging };
    const errors = launchErrors(facts);
    if (errors.length) throw new ProblemError(errors);
    return facts;
  };
}

/** What to throw for an error from enqueuing a launch. */
export function refusalOf(error: unknown, facts: LaunchFacts, execution: JobState): unknown {
  if (!(error instanceof OpenCLError)) return error;
  // After an earlier kernel's fault, any call fails. Then so does this one, which tells the cause.
  if (!execution.recorder.gated) execution.queues.finish();
  return new ProblemError([explainRefusal(error.problems[0]!, facts)]);
}

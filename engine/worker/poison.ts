import type { Problem } from '../../shared/problem';

/** The calls in which a fault of an earlier kernel comes to light. */
const WAITS = /^cl(Finish|WaitForEvents|GetEvent\w*Info|Enqueue(Read|Map)\w+)$/;
/** What they then return. Any other code means what it says. */
const FAULTS = new Set([-5, -14, -36, -9999]);

/** A GPU survives a kernel's bad access, and reports it as some error from the next wait. */
export function explainFault(problem: Problem): Problem {
  const { call = '', code = 0, name } = problem;
  if (!WAITS.test(call) || !FAULTS.has(code)) return problem;
  const message =
    `A kernel faulted on the device: ${call} returned ${name} (${code}), ` +
    'which is how a GPU reports an access outside its memory.';
  return { ...problem, kind: 'crash', message, hints: [] };
}

/**
 * After a fault NVIDIA's driver fails every call, even in a new context, and it may report the
 * fault from any call. So no error from a driver is trusted to have left it whole.
 */
export const poisonsDriver = (problem: Problem): boolean =>
  problem.kind === 'crash' || problem.kind === 'opencl';

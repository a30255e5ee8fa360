import type { Problem } from '../../shared/problem';

/** The calls in which a fault of an earlier kernel comes to light. */
const WAITS = new Set(['clFinish', 'clWaitForEvents']);

/** A GPU survives a kernel's bad access, and reports it as some error from the next wait. */
export function explainFault(problem: Problem): Problem {
  if (!WAITS.has(problem.call ?? '')) return problem;
  const message =
    `A kernel faulted on the device: ${problem.call} returned ${problem.name} (${problem.code}), ` +
    'which is how a GPU reports an access outside its memory.';
  return { ...problem, kind: 'crash', message, hints: [] };
}

/**
 * After a fault NVIDIA's driver fails every call, even in a new context, and it may report the
 * fault from any call. So no error from a driver is trusted to have left it whole.
 */
export const poisonsDriver = (problem: Problem): boolean =>
  problem.kind === 'crash' || problem.kind === 'opencl';

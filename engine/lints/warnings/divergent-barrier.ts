import { launchesOf } from '../../../shared/job/launches';
import { calleeOf, type Node } from '../../clang/tree';
import { isSound, topOf } from '../code';
import type { Finding, Subject } from '../finding';
import { WorkItemFlow, type Parting } from './work-items';

/** Tells the axes along which the kernel, or each of the job's launches of it, has groups of 1. */
function flatAxes({ job, kernels }: Subject, name: string) {
  const required = kernels.find((kernel) => kernel.name === name)?.requiredWorkGroupSize;
  const launches = launchesOf(job.steps).flatMap(({ step }) => (step.kernel === name ? step : []));
  const sizes = required ? [required] : launches.map(({ local }) => local && [local].flat());
  return (axis: number) =>
    sizes.length > 0 && sizes.every((size) => size && Number(size[axis] ?? 1) === 1);
}

const ADVICE = {
  ReturnStmt: 'Let every work-item go on, and put only its reads and writes under the condition.',
  other: 'Move it out of the condition, or make the condition the same for the whole group.',
};

function findingOf(
  { analysis }: Subject,
  call: Node,
  { test, source, exit }: Parting,
  more: Node[],
): Finding {
  const condition = analysis.sourceOf(test)?.replace(/\s+/g, ' ');
  const named =
    condition && condition.length <= 60 ? `the condition '${condition}'` : 'a condition';
  const how = exit
    ? `comes after a ${exit.kind.replace('Stmt', '').toLowerCase()} under`
    : 'is under';
  return {
    at: call,
    message: `This ${calleeOf(call)} ${how} ${named}, which depends on the work-item. If only part of a work-group reaches it, the kernel may hang or give wrong results.`,
    hints: [
      exit?.kind === 'ReturnStmt' ? ADVICE.ReturnStmt : ADVICE.other,
      'It is safe in a launch where each group goes one way as a whole. Check tells whether yours is one.',
    ],
    related: [
      { at: test, message: 'the condition' },
      { at: source, message: `it depends on this ${calleeOf(source)}` },
      ...more.map((at) => ({ at, message: `the same holds for this ${calleeOf(at)}` })),
    ],
  };
}

/** One finding for each condition. */
export function divergentBarrier(subject: Subject): Finding[] {
  const { analysis } = subject;
  const byTest = new Map<Node, { parting: Parting; calls: Set<Node> }>();
  for (const kernel of analysis.kernels) {
    const flow = new WorkItemFlow(analysis, flatAxes(subject, kernel.name!));
    flow.enter(kernel);
    for (const [call, parting] of flow.found) {
      if (![kernel, topOf(call), topOf(parting.test)].every((one) => isSound(analysis, one)))
        continue;
      if (!byTest.has(parting.test)) byTest.set(parting.test, { parting, calls: new Set() });
      byTest.get(parting.test)!.calls.add(call);
    }
  }
  return [...byTest.values()].map(({ parting, calls: [first, ...more] }) =>
    findingOf(subject, first!, parting, more),
  );
}

import { isDeepStrictEqual } from 'node:util';
import type { Problem } from '../../../../shared/problem';
import type { Execution } from '../../../worker/execution';
import { compare, compileExpectations, type Expected } from '../../../worker/expect/expect';
import { DeviceComparer } from './device-comparer';

const UNEXPECTED =
  'The job has no "expect", so every output is held to what the job gives as it stands. Add "expect" to choose the buffers and the tolerance.';

/** Holds the results of one candidate after another to the same expected contents. */
export class Verifier {
  private readonly comparer: DeviceComparer;

  /** The `targets` are those of `owner`, whose buffers the candidates use. */
  constructor(
    private readonly owner: Execution,
    private readonly targets: readonly Expected[],
    private readonly from: 'expect' | 'reference',
  ) {
    this.comparer = new DeviceComparer(owner.built.runtime, owner.resources);
    for (const target of targets) this.comparer.prepare(target);
  }

  /** For an execution whose steps have just run. */
  verdict(execution: Execution): Problem[] {
    const unsettled = this.targets.filter((target) => !this.comparer.matches(target));
    if (!unsettled.length) return [];
    execution.download();
    const problems = unsettled.flatMap((target) => {
      const unexpected = { path: target.slot.path, hints: [UNEXPECTED] };
      return compare(target, execution.buffers, this.from === 'expect' ? undefined : unexpected);
    });

    // The reference kernel may follow the tuned params too, as it does for a choice of layout.
    const { job, params } = execution.request;
    const { expect = {} } = job;
    const referenced =
      this.from === 'expect' && Object.values(expect).some((spec) => spec.reference);
    const askAgain =
      problems.length > 0 && referenced && !isDeepStrictEqual(params, this.owner.request.params);
    return askAgain ? compileExpectations(expect, execution).mismatches() : problems;
  }
}

import { unqualified } from '../../../shared/kernel';
import type { Problem } from '../../../shared/problem';
import { NARROW_BAND, type LaunchedStep } from '../../guards/model';
import { withoutBandBefore } from '../../job/uses';
import { Findings } from '../../oclgrind/findings';
import { ReportReader } from '../../oclgrind/reports';
import type { ExecuteRequest } from '../../protocol/requests';
import type { AssembledJob } from '../../source/assemble';
import { programWith } from '../../source/programs';

/** Oclgrind does not crash on a bad access or a skipped barrier: it says so, and carries on. */
export function simulatorProblems(
  stderr: string,
  loaded: AssembledJob,
  launched: readonly LaunchedStep[],
  { job, guards }: ExecuteRequest,
): Problem[] {
  const unbanded = withoutBandBefore(job);
  const named = (name?: string) => launched.filter(({ kernel }) => unqualified(kernel) === name);
  // A report does not say which of two programs' kernels of one name it is about.
  const findings = new Findings((kernel) =>
    named(unqualified(kernel)).every((step) => step.kernel === kernel)
      ? programWith(loaded, kernel).map
      : undefined,
  );
  const reader = new ReportReader(
    () => {},
    (report) => {
      const [step] = named(report.kernel);
      if (!step) return;
      // Oclgrind counts from the start of the guard band before a buffer.
      const banded =
        guards && report.space === 'global' && !step.buffers.some((name) => unbanded.has(name));
      const address = report.address && report.address - BigInt(banded ? NARROW_BAND : 0);
      findings.add({ ...report, address }, { ...step, local: step.local ?? [1], regions: [] });
    },
  );
  reader.push(stderr);
  reader.end();
  return findings.problems;
}

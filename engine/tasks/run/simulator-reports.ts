import type { Problem } from '../../../shared/problem';
import { NARROW_BAND, type LaunchedStep } from '../../guards/model';
import { inBoxTransfers } from '../../job/uses';
import { Findings } from '../../oclgrind/findings';
import { ReportReader } from '../../oclgrind/reports';
import type { ExecuteRequest } from '../../protocol/requests';
import type { SourceMap } from '../../source/source-map';

/** Oclgrind does not crash on a bad access or a skipped barrier: it says so, and carries on. */
export function simulatorProblems(
  stderr: string,
  map: SourceMap,
  launched: readonly LaunchedStep[],
  { job, guards }: ExecuteRequest,
): Problem[] {
  const unbanded = inBoxTransfers(job);
  const findings = new Findings(map);
  const reader = new ReportReader(
    () => {},
    (report) => {
      const step = launched.find(({ kernel }) => kernel === report.kernel);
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

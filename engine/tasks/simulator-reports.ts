import type { LaunchedStep } from '../../shared/guards/model';
import type { Problem } from '../../shared/problem';
import { Findings } from '../check/findings';
import { ReportReader } from '../check/reports';
import type { SourceMap } from '../source/source-map';

/** Oclgrind does not crash on a bad access or a skipped barrier: it says so, and carries on. */
export function simulatorProblems(
  stderr: string,
  map: SourceMap,
  launched: readonly LaunchedStep[],
): Problem[] {
  const findings = new Findings(map);
  const reader = new ReportReader(
    () => {},
    (report) => {
      const step = launched.find(({ kernel }) => kernel === report.kernel);
      if (step) findings.add(report, { ...step, local: step.local ?? [1], regions: [] });
    },
  );
  reader.push(stderr);
  reader.end();
  return findings.problems;
}

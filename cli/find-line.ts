import { join } from 'shlex';
import { lacksLine } from '../shared/check/model';
import type { InspectReport } from '../shared/task';
import type { JobOptions } from './job-options';

/** Tells the command that finds the line, under the first problem of a run that has none. */
export function withFindLine<Report extends InspectReport>(
  report: Report,
  file: string,
  { device, kernel, set = {}, options, host = [] }: JobOptions & { host?: readonly string[] },
): Report {
  const first = report.build && report.problems.find(lacksLine);
  if (!first) return report;
  const words = [
    ...host.flatMap((name) => ['--host', name]),
    ...Object.entries({ device, kernel, options }).flatMap(([name, value]) =>
      value === undefined ? [] : [`--${name}`, value],
    ),
    ...Object.entries(set).flatMap(([name, value]) => ['--set', `${name}=${value}`]),
  ];
  const hint = `To find the line: ${join(['clwb', 'check', file, '--native', ...words])}`;
  const problems = report.problems.map((problem) =>
    problem === first ? { ...first, hints: [...(first.hints ?? []), hint] } : problem,
  );
  return { ...report, problems };
}

import { FindingList } from '../findings/list';
import type { Finding } from '../findings/model';
import { LOG, type Reports } from './layout';
import type { Wording } from './subject';

/** Puts a run's reports into words. `judge` may change a finding or dismiss it. */
export function findingsOf(
  wordings: readonly Wording[],
  { reports, launches }: Reports,
  judge: (finding: Finding, key: number) => Finding | undefined = (finding) => finding,
) {
  const list = new FindingList(LOG.mostCounted);
  const leftOut = new Set<string>();
  const found = new Map<number, Finding>();
  for (const { key, item, count, values, ...report } of reports) {
    const launch = launches[report.launch]!;
    const said = wordings[key]!({ launch, item, values: values.map(BigInt) });
    if (typeof said === 'string') leftOut.add(said);
    if (typeof said !== 'object') continue;
    found.set(key, said);
    // The launch ended early, so how many work-items would have hung is not known.
    list.add(judge(said, key), launch, said.kind === 'timeout' ? 1 : count);
  }
  return { problems: list.problems, leftOut: [...leftOut], found };
}

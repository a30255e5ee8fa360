import { formatCount } from '../../shared/format';
import { problem, type Place, type Problem } from '../../shared/problem';
import type { Finding, LaunchNote } from './model';

interface Group {
  finding: Finding;
  readonly launch: LaunchNote;
  /** By the sort of report: one access can give two. */
  readonly counts: Map<boolean, number>;
}

const lineKey = ({ file, line }: Place) => `${file}:${line}`;
const linesOf = ({ place, related = [] }: Finding) => [place, ...related].map(lineKey).sort();
const mayFollow = ({ kind, follows }: Finding) => kind === 'uninitialized' || !!follows;

/** Gathers reports into one problem a mistake, keeping only the first of each. */
export class FindingList {
  private readonly groups = new Map<string, Group>();
  /** By kernel: why its uninitialised values may be false alarms. */
  private readonly doubts = new Map<string, string>();

  /** Counting stops at `mostCounted`. */
  constructor(private readonly mostCounted = Infinity) {}

  add(finding: Finding | undefined, launch: LaunchNote, count = 1): 'new' | 'known' | 'dismissed' {
    if (finding?.misleads) this.doubts.set(launch.kernel, finding.doubt!);
    if (!finding || finding.misleads) return 'dismissed';
    const { kind, place, subject, preferred = false } = finding;
    const column = kind === 'out-of-bounds' || kind === 'arithmetic' ? place.column : undefined;
    const key = JSON.stringify([kind, launch.kernel, linesOf(finding), column, subject]);
    const known = this.groups.get(key);
    const group = known ?? { finding, launch, counts: new Map() };
    this.groups.set(key, group);
    if (preferred && !group.finding.preferred) group.finding = finding;
    group.counts.set(preferred, (group.counts.get(preferred) ?? 0) + count);
    return known ? 'known' : 'new';
  }

  get problems(): Problem[] {
    const groups = [...this.groups.values()];
    const causes = groups.filter(({ finding }) => finding.taints).map(({ finding }) => finding);
    const causeLines = new Set(causes.flatMap(linesOf));
    return groups.flatMap(({ finding, launch, counts }) => {
      const { kind, place, message, related, hints = [], fixes, workItem } = finding;
      const doubtful = mayFollow(finding) && causes.length > 0;
      if (doubtful && kind === 'uninitialized' && causeLines.has(lineKey(place))) return [];
      const doubt = doubtful
        ? 'This may only follow from the errors. Mend those first.'
        : (finding.doubt ?? (kind === 'uninitialized' && this.doubts.get(launch.kernel)));
      const occurrences = Math.min(Math.max(...counts.values()), this.mostCounted);
      const more = occurrences === this.mostCounted ? ' or more' : '';
      const often = occurrences > 1 ? ` Seen ${formatCount(occurrences)} times${more}.` : '';
      return problem(kind, message + often, {
        ...(place.file ? place : { path: place.path ?? launch.path }),
        severity: doubt ? 'warning' : 'error',
        hints: doubt ? [doubt] : hints,
        related,
        occurrences,
        ...(fixes && { fixes }),
        ...(workItem && {
          workItem: { kernel: launch.kernel, launch: launch.number, id: workItem },
        }),
      });
    });
  }
}

import { formatCount } from '../../shared/format';
import { problem, type Place, type Problem } from '../../shared/problem';
import { linesOf as textLinesOf, type SourceMap } from '../source/source-map';
import { accessedName } from './access';
import type { LaunchNote } from './notes';
import type { OclgrindReport, Site } from './reports';
import { findingOf, type Finding, type PlacedSite } from './wording';

interface Group {
  finding: Finding;
  readonly launch: LaunchNote;
  /** By the sort of report: one access can give two. */
  readonly counts: Map<boolean, number>;
}

const lineKey = ({ file, line }: Place) => `${file}:${line}`;
const linesOf = ({ place, related = [] }: Finding) => [place, ...related].map(lineKey).sort();

/** Gathers reports into one problem a mistake, keeping only the first of each. */
export class Findings {
  private readonly groups = new Map<string, Group>();
  /** By kernel: why its uninitialised values may be false alarms. */
  private readonly doubts = new Map<string, string>();
  private readonly places = new Map<string, Pick<PlacedSite, 'place' | 'written'>>();

  /** `mapOf` gives the map of a kernel's program. */
  constructor(private readonly mapOf: (kernel: string) => SourceMap | undefined) {}

  add(report: OclgrindReport, launch: LaunchNote): 'new' | 'known' | 'dismissed' {
    const [first = { instruction: '' }, ...others] = report.sites;
    const placed = (site: Site) => this.placed(site, launch.kernel);
    const sites = [placed(first), ...others.map(placed)] as const;
    const finding = findingOf({ report, launch, sites });
    if (!finding) return 'dismissed';
    if (finding.misleads) {
      this.doubts.set(launch.kernel, finding.doubt!);
      return 'dismissed';
    }
    const { kind, place, subject, preferred = false } = finding;
    const column = kind === 'out-of-bounds' ? place.column : undefined;
    const key = JSON.stringify([kind, launch.kernel, linesOf(finding), column, subject]);
    const known = this.groups.get(key);
    const group = known ?? { finding, launch, counts: new Map() };
    this.groups.set(key, group);
    if (preferred && !group.finding.preferred) group.finding = finding;
    group.counts.set(preferred, (group.counts.get(preferred) ?? 0) + 1);
    return known ? 'known' : 'new';
  }

  get problems(): Problem[] {
    const groups = [...this.groups.values()];
    const causes = groups.filter(({ finding }) => finding.taints).map(({ finding }) => finding);
    const causeLines = new Set(causes.flatMap(linesOf));
    return groups.flatMap(({ finding, launch, counts }) => {
      const { kind, place, message, related, hints = [] } = finding;
      const doubtful = kind === 'uninitialized' && causes.length > 0;
      if (doubtful && causeLines.has(lineKey(place))) return [];
      const doubt = doubtful
        ? 'This may only follow from the errors. Mend those first.'
        : (finding.doubt ?? (kind === 'uninitialized' && this.doubts.get(launch.kernel)));
      const occurrences = Math.max(...counts.values());
      const often = occurrences > 1 ? ` Seen ${formatCount(occurrences)} times.` : '';
      return problem(kind, message + often, {
        ...(place.file ? place : { path: place.path ?? launch.path }),
        severity: doubt ? 'warning' : 'error',
        hints: doubt ? [doubt] : hints,
        related,
        occurrences,
      });
    });
  }

  private placed(site: Site, kernel: string): PlacedSite {
    const { at } = site;
    if (!at) return { ...site, place: {} };
    const key = `${kernel}:${at.file}:${at.line}:${at.column}`;
    if (!this.places.has(key)) {
      const map = this.mapOf(kernel);
      const place = map?.locate(at.file, at.line, at.column) ?? {};
      const file = map?.everyFile.find(({ path }) => path === place.file);
      const line = file && textLinesOf(file)[(place.line ?? 0) - 1];
      const written = line && place.column ? accessedName(line, place.column) : undefined;
      this.places.set(key, { place: { ...place, ...written?.span }, written });
    }
    return { ...site, ...this.places.get(key)! };
  }
}

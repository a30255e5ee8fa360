import type { Problem } from '../../shared/problem';
import { FindingList } from '../findings/list';
import type { LaunchNote } from '../findings/model';
import { linesOf, type SourceMap } from '../source/source-map';
import { accessedName } from './access';
import type { OclgrindReport, Site } from './reports';
import { findingOf, type PlacedSite } from './wording';

/** Oclgrind's reports, as problems at the user's lines. */
export class Findings {
  private readonly list = new FindingList();
  private readonly places = new Map<string, Pick<PlacedSite, 'place' | 'written'>>();

  /** `mapOf` gives the map of a kernel's program. */
  constructor(private readonly mapOf: (kernel: string) => SourceMap | undefined) {}

  add(report: OclgrindReport, launch: LaunchNote): 'new' | 'known' | 'dismissed' {
    const [first = { instruction: '' }, ...others] = report.sites;
    const placed = (site: Site) => this.placed(site, launch.kernel);
    const sites = [placed(first), ...others.map(placed)] as const;
    const finding = findingOf({ report, launch, sites });
    const { workItem } = sites.find(({ place }) => place === finding?.place) ?? {};
    return this.list.add(
      finding && { ...finding, workItem: workItem?.slice(0, launch.global.length) },
      launch,
    );
  }

  get problems(): Problem[] {
    return this.list.problems;
  }

  private placed(site: Site, kernel: string): PlacedSite {
    const { at } = site;
    if (!at) return { ...site, place: {} };
    const key = `${kernel}:${at.file}:${at.line}:${at.column}`;
    if (!this.places.has(key)) {
      const map = this.mapOf(kernel);
      const place = map?.locate(at.file, at.line, at.column) ?? {};
      const file = map?.everyFile.find(({ path }) => path === place.file);
      const line = file && linesOf(file)[(place.line ?? 0) - 1];
      const written = line && place.column ? accessedName(line, place.column) : undefined;
      this.places.set(key, { place: { ...place, ...written?.span }, written });
    }
    return { ...site, ...this.places.get(key)! };
  }
}

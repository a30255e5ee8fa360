import { addSums, noSums, type SiteTally, type StepTally } from '../layout';
import type { LaunchTally } from './launch';

/** The mean of the launches that were counted, of so many `launches` of one step. */
export function meanOf(
  counted: readonly LaunchTally[],
  launches: number,
): Pick<StepTally, 'sample' | 'groups' | 'localMemory' | 'sites' | 'footprints'> {
  const sum = (of: (launch: LaunchTally) => number) =>
    counted.reduce((total, launch) => total + of(launch), 0);
  const mean = (of: (launch: LaunchTally) => number) => sum(of) / counted.length;
  const [first] = counted as [LaunchTally];
  const sites = first.sites.map((_, i) => {
    const site: SiteTally = noSums();
    for (const { sites } of counted) {
      addSums(site, sites[i]!, 1 / counted.length);
      site.region ??= sites[i]!.region;
      site.stride ??= sites[i]!.stride;
    }
    return site;
  });
  const footprints = first.footprints.map(({ argument }, i) => ({
    argument,
    bytes: mean(({ footprints }) => footprints[i]?.bytes ?? 0),
    wholeBytes: mean(({ footprints }) => footprints[i]?.wholeBytes ?? 0),
  }));
  return {
    sample: {
      launches: [counted.length, launches],
      groups: [sum(({ countedGroups }) => countedGroups), sum(({ groups }) => groups)],
      somePasses: counted.some(({ somePasses }) => somePasses),
    },
    groups: mean(({ groups }) => groups),
    localMemory: mean(({ localMemory }) => localMemory),
    sites,
    footprints,
  };
}

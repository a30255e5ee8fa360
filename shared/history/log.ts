import { workChange } from '../bench/work-change';
import { sameCode } from './judge';
import type { Entry, History } from './model';

/** `#3 tiled` */
export const titleOf = ({ id, name }: Entry): string => (name ? `#${id} ${name}` : `#${id}`);

const paramsOf = ({ params, measurement }: Entry) => params ?? measurement?.params;

/** What an entry set anew since the last one that has params: `TILE 16 → 32`. */
export function changedParams({ entries }: History, entry: Entry): string[] {
  const previous = entries.find((other) => other.id < entry.id && paramsOf(other));
  const [old, now] = [previous && paramsOf(previous), paramsOf(entry)];
  if (!old || !now) return [];
  return Object.entries(now).flatMap(([name, value]) => {
    if (!Object.hasOwn(old, name)) return `${name} = ${value}`;
    return old[name] === value ? [] : `${name} ${old[name]} → ${value}`;
  });
}

export type Measured = Entry & Required<Pick<Entry, 'measurement'>>;
type Place = Pick<NonNullable<Entry['device']>, 'name' | 'platform' | 'host'>;

/** The Bench entries of one device, newest first. */
export const measuredOn = ({ entries }: History, place: Place): Measured[] =>
  entries.filter(
    (entry): entry is Measured =>
      !!entry.measurement &&
      (['name', 'platform', 'host'] as const).every((key) => entry.device?.[key] === place[key]),
  );

/** It failed, or its outputs were not those of the version that it ran in turns with. */
export const hasOtherResults = ({ failure, against }: Entry): boolean =>
  !!failure ||
  (against?.comparison.turns?.outputs === 'different' && !against.comparison.otherWork);

export interface TrendPoint {
  readonly entry: Measured;
  /** `unlike` has other data, or was measured in another way, than the entry that is looked at. */
  readonly standing: 'alike' | 'unlike' | 'other results';
}

/** The measurements on `entry`'s device, oldest first. For no Bench, those around the last one. */
export function trendOf(history: History, entry: Entry): TrendPoint[] {
  const device = entry.device ?? history.entries.find(({ device }) => device)?.device;
  const measured = device ? measuredOn(history, device) : [];
  const own = entry.measurement ?? measured[0]?.measurement;
  return measured.reverse().map((other) => {
    const { measurement } = other;
    const unlike =
      workChange(own!, measurement).otherData ||
      own!.cache !== measurement.cache ||
      own!.only !== measurement.only;
    const standing = unlike ? 'unlike' : hasOtherResults(other) ? 'other results' : 'alike';
    return { entry: other, standing };
  });
}

/** More would crowd a chart. */
const MOST_VERSIONS = 8;

/** One Bench of each version on a device, oldest first. The baseline and named ones are preferred. */
export function versionsOn(history: History, device: Place): Measured[] {
  const marked = ({ id, name }: Entry) => Number(id === history.pinned || !!name);
  return measuredOn(history, device)
    .filter(({ failure }) => !failure)
    .sort((a, b) => marked(b) - marked(a))
    .filter((entry, i, all) => all.findIndex((other) => sameCode(entry, other)) === i)
    .slice(0, MOST_VERSIONS)
    .sort((a, b) => a.id - b.id);
}

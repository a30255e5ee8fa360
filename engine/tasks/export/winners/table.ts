import type { Winner } from '../../tune/winners';

/** The winners of one job, with the same columns. */
export interface WinnerTable {
  /** The params that tell one problem from another. */
  readonly sizes: readonly string[];
  readonly tuned: readonly string[];
  readonly winners: readonly Winner[];
}

const namesOf = ({ tuned, given }: Winner) =>
  String([tuned, given].map((o) => Object.keys(o).sort()));

/** `all` are newest first. Those of a search over other params than the newest are left out. */
export function tableOf(all: readonly Winner[]): WinnerTable {
  const newest = all[0]!;
  const winners = all.filter((winner) => namesOf(winner) === namesOf(newest));
  const sizes = Object.keys(newest.given).filter(
    (name) =>
      newest.sizes.includes(name) ||
      winners.some(({ given }) => given[name] !== newest.given[name]),
  );
  const order = (a: Winner, b: Winner) =>
    a.device.name.localeCompare(b.device.name, 'en') ||
    a.device.platform.localeCompare(b.device.platform, 'en') ||
    (sizes.map((name) => a.given[name]! - b.given[name]!).find(Boolean) ?? 0);
  return { sizes, tuned: Object.keys(newest.tuned), winners: winners.sort(order) };
}

export const WINNERS_VERSION = 1;

export function printJson(job: string, { sizes, winners }: WinnerTable): string {
  const rows = winners.map(({ device, given, tuned, defines, medianNs }) => ({
    device,
    size: Object.fromEntries(sizes.map((name) => [name, given[name]])),
    params: tuned,
    defines,
    medianNs,
  }));
  return `${JSON.stringify({ version: WINNERS_VERSION, job, winners: rows }, null, 2)}\n`;
}

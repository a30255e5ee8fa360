import { compileExpression, scopeOf } from '../expression/compile';
import { formatBytes, formatPercent, formatRate } from '../format';
import { mapValues } from '../records';
import { ascending, quantile } from '../statistics/summary';
import { formatConfiguration, OUTCOMES, type Trial, type TuneReport } from './model';

/** A trial as it is shown. A finalist and its twins have its longer measurement. */
export interface Row extends Trial {
  /** Its index in the results. */
  readonly order: number;
  readonly runs: number;
  readonly intervalNs?: readonly [number, number];
  readonly spread?: number;
  readonly best: boolean;
}

/** The range of the middle half of the times, over their median. Fewer than three have none. */
export function spreadOf(timesNs: readonly number[] = []): number | undefined {
  if (timesNs.length < 3) return undefined;
  const sorted = ascending(timesNs);
  return (quantile(sorted, 0.75) - quantile(sorted, 0.25)) / Math.max(1, quantile(sorted, 0.5));
}

export const perSecond = (count: number | undefined, ns: number | undefined): number | undefined =>
  count && ns ? (count / ns) * 1e9 : undefined;

export function rowsOf({
  results,
  finalists,
  best,
}: Pick<TuneReport, 'results' | 'finalists' | 'best'>): Row[] {
  const finals = new Map(finalists.map((one) => [formatConfiguration(one.params), one]));
  const names = results.map(({ params }) => formatConfiguration(params));
  const programOf = (order: number) =>
    results[order]!.sameAs ?? results[order]!.number ?? names[order];
  const measured = new Map(
    names.flatMap((name, order) =>
      finals.has(name) ? [[programOf(order), finals.get(name)!]] : [],
    ),
  );
  const winner = best && formatConfiguration(best.params);
  return results.map((trial, order) => {
    const final = measured.get(programOf(order));
    return {
      ...trial,
      order,
      best: names[order] === winner,
      medianNs: final?.medianNs ?? trial.medianNs,
      runs: final?.samples ?? trial.timesNs?.length ?? 0,
      intervalNs: final && [final.lowNs, final.highNs],
      spread: final ? final.spread : spreadOf(trial.timesNs),
    };
  });
}

type Figured = Partial<Omit<Row, 'params'>>;

export interface Figure {
  readonly title: string;
  /** The most characters of its text. */
  readonly width: number;
  value(this: void, row: Figured): number | undefined;
  format(value: number, row: Figured): string;
}

/** The columns after the time. */
export const FIGURES = {
  rate: {
    title: 'Rate',
    width: 12,
    value: ({ flops, bytes, medianNs }) => perSecond(flops ?? bytes, medianNs),
    format: (rate, { flops }) => formatRate(rate, flops ? 'FLOP/s' : 'B/s'),
  },
  spread: { title: 'Spread', width: 7, value: ({ spread }) => spread, format: formatPercent },
  registers: {
    title: 'Registers',
    width: 10,
    value: ({ registers }) => registers,
    format: (count, { spillBytes }) => `${count}${spillBytes ? ' +spill' : ''}`,
  },
  local: { title: 'Local', width: 8, value: ({ localBytes }) => localBytes, format: formatBytes },
} as const satisfies Record<string, Figure>;
export type FigureName = keyof typeof FIGURES;

export function figureText(name: FigureName, row: Figured): string {
  const figure: Figure = FIGURES[name];
  const value = figure.value(row);
  return value === undefined ? '' : figure.format(value, row);
}

/** Those of which some row has more than nothing. */
export const figuresIn = (rows: readonly Figured[]): FigureName[] =>
  (Object.keys(FIGURES) as FigureName[]).filter((name) => rows.some(FIGURES[name].value));

/** What a filter can ask of a row, beside its params. */
const FILTER_NAMES: Record<string, (row: Row) => number | boolean | undefined> = {
  ...mapValues(FIGURES as Record<string, Figure>, ({ value }) => value),
  ...Object.fromEntries(
    Object.keys(OUTCOMES).map((name) => [name, (row: Row) => row.outcome === name]),
  ),
  ms: ({ medianNs }) => medianNs && medianNs / 1e6,
  spills: ({ spillBytes }) => spillBytes,
  trial: ({ number }) => number,
  same: ({ sameAs }) => sameAs !== undefined,
};

/**
 * Compiles an expression such as `TILE >= 16 && registers < 64`, or throws its problem. A figure
 * that a row lacks is `NaN`, so no bound lets that row through.
 */
export function compileFilter(text: string, params: readonly string[]): (row: Row) => boolean {
  if (!text.trim()) return () => true;
  let current: Row;
  const figures = mapValues(FILTER_NAMES, (read) => () => Number(read(current)));
  // Local sizes have names such as `local.x`, which no expression could hold.
  const spell = (name: string) => name.replace(/\W/g, '_');
  const plain = params.reduce((all, name) => all.replaceAll(name, spell(name)), text);
  const own = Object.fromEntries(params.map((name) => [spell(name), () => current.params[name]!]));
  const holds = compileExpression(plain, scopeOf(own, scopeOf(figures)));
  return (row) => ((current = row), !!holds());
}

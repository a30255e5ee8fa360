import { formatRatio } from '../bench/text';
import { formatCount } from '../format';
import type { KernelProfile, LineProfile, Profile } from './model';
import { figuresOf, verdictTitle } from './text';

export interface DifferenceRow {
  readonly title: string;
  readonly before: string;
  readonly after: string;
  /** Empty where there is none, or where either side is 0. */
  readonly change: string;
}

interface Value {
  readonly title: string;
  readonly value?: number;
  readonly text: string;
}

const SUMS = { sectors: 'Sectors', bankConflicts: 'Bank conflicts' } as const;

export const ONE_AFTER_THE_OTHER =
  'The times were taken one after the other. To tell a small change from noise, bench one version against the other.';

function rowsOf(before: readonly Value[], after: readonly Value[], lead = ''): DifferenceRow[] {
  return [...new Set([...before, ...after].map(({ title }) => title))].flatMap((title) => {
    const [old, now] = [before, after].map((side) => side.find((one) => one.title === title));
    if (old?.text === now?.text && title !== 'Time') return [];
    const change = old?.value && now?.value ? formatRatio(now.value / old.value) : '';
    return { title: lead + title, before: old?.text ?? '–', after: now?.text ?? '–', change };
  });
}

const valuesOf = (kernel: KernelProfile | undefined): Value[] =>
  kernel ? [{ title: 'Verdict', text: verdictTitle(kernel.verdict) }, ...figuresOf(kernel)] : [];

const sumsOf = (lines: readonly LineProfile[]): Value[] =>
  Object.entries(SUMS).map(([key, title]) => {
    const value = lines.reduce((sum, line) => sum + line[key as keyof typeof SUMS], 0);
    return { title, value, text: formatCount(value) };
  });

/** The times of two versions, and each other figure that differs. Lone kernels match whatever their names. */
export function differenceOf(before: Profile, after: Profile): DifferenceRow[] {
  const names = [...new Set([...before.kernels, ...after.kernels].map(({ name }) => name))];
  const named = ({ kernels }: Profile, name: string) => kernels.find((one) => one.name === name);
  const kernels =
    before.kernels.length === 1 && after.kernels.length === 1
      ? rowsOf(valuesOf(before.kernels[0]), valuesOf(after.kernels[0]))
      : names.flatMap((name) =>
          rowsOf(valuesOf(named(before, name)), valuesOf(named(after, name)), `${name}: `),
        );
  const alike = before.model.name === after.model.name && before.lines.length && after.lines.length;
  return [...kernels, ...(alike ? rowsOf(sumsOf(before.lines), sumsOf(after.lines)) : [])];
}

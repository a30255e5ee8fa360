// What the window, the terminal and the exported page say of a profile.
import { formatBytes, formatCount, formatDuration, formatNumber } from '../format';
import type { Workload } from '../peaks/roofline';
import {
  CAUSES,
  MODELS,
  OPERATIONS,
  type Basis,
  type KernelProfile,
  type LineProfile,
  type ModelSummary,
  type OperationKind,
  type Profile,
  type ProfileFinding,
  type Sample,
  type Verdict,
} from './model';

export const verdictTitle = ({ cause, tentative }: Verdict): string =>
  tentative ? `Probably ${CAUSES[cause].toLowerCase()}` : CAUSES[cause];

export function describeModel(model: ModelSummary): string {
  const { name, lanes, sectorBytes, banks, checked, standsFor } = model;
  const layout = `warps of ${lanes} lanes, sectors of ${sectorBytes} bytes, ${banks || 'no'} banks`;
  const standIn =
    standsFor &&
    `This device stands in for ${standsFor}: the times are its own, and the savings the model's.`;
  return [`${MODELS[name]} model${checked ? '' : ', unchecked'}: ${layout}.`, standIn ?? []]
    .flat()
    .join(' ');
}

export function describeSample({ launches, groups, somePasses }: Sample): string {
  const part = ([counted, all]: readonly [number, number], nouns: string) =>
    counted < all ? [`${formatCount(counted)} of ${formatCount(all)} ${nouns}`] : [];
  const parts = [
    ...part(launches, 'launches'),
    ...part(groups, launches[0] > 1 ? 'of their work-groups' : 'work-groups'),
  ];
  return [
    parts.length ? `Sampled: the counts are scaled up from ${parts.join(', and ')}.` : [],
    somePasses ? 'Lanes, sectors and conflicts are from a sample of the passes of long loops.' : [],
  ]
    .flat()
    .join(' ');
}

export function describeSaving({ saving, savingNs }: ProfileFinding): string {
  if (saving === undefined) return 'at this size';
  const time = savingNs === undefined ? '' : `${formatDuration(Math.round(savingNs))}, `;
  return `could save ${time}${saving < 0.01 ? 'under 1' : Math.round(saving * 100)}%`;
}

export interface KernelFigure {
  readonly title: string;
  readonly value: number;
  readonly text: string;
  readonly basis: Basis;
}

/** A kernel's figures for one launch, without those that are 0. */
export function figuresOf({ medianNs, items, launches, work }: KernelProfile): KernelFigure[] {
  const counted = (title: string, value = 0, format: (value: number) => string = formatCount) =>
    value ? [{ title, value, text: format(Math.round(value)), basis: 'counted' as const }] : [];
  return [
    { title: 'Time', value: medianNs, text: formatDuration(medianNs), basis: 'measured' },
    ...counted('Launches', launches > 1 ? launches : 0),
    ...counted('Work-items', items),
    ...counted('Read', work?.bytesRead, formatBytes),
    ...counted('Written', work?.bytesWritten, formatBytes),
    ...counted('Distinct bytes', work?.distinctBytes, formatBytes),
    ...counted('Local memory traffic', work?.localBytes, formatBytes),
    ...Object.entries(OPERATIONS).flatMap(([kind, title]) =>
      counted(title, work?.[kind as OperationKind]),
    ),
  ];
}

export interface LineColumn {
  readonly title: string;
  readonly meaning: string;
  readonly basis: Basis;
  text(line: LineProfile): string;
  isPoor?(line: LineProfile): boolean;
}

export const LINE_COLUMNS: readonly LineColumn[] = [
  {
    title: 'Heat',
    meaning: "The line's part of the time",
    basis: 'modelled',
    text: ({ heat }) => (heat >= 0.005 ? `${Math.round(heat * 100)}%` : ''),
  },
  {
    title: 'Executions',
    meaning: "Work-items' passes over the line",
    basis: 'counted',
    text: ({ executions }) => formatCount(executions),
  },
  {
    title: 'Lanes',
    meaning: "The share of a warp's lanes that are active",
    basis: 'modelled',
    text: ({ executions, activeLanes }) => (executions ? `${Math.round(activeLanes * 100)}%` : ''),
    isPoor: ({ executions, activeLanes }) => executions > 0 && activeLanes < 0.7,
  },
  {
    title: 'Sectors',
    meaning: 'The sectors of global memory that it touches, and how many times the fewest that is',
    basis: 'modelled',
    text: ({ sectors, idealSectors }) =>
      sectors ? `${formatCount(sectors)} (${formatNumber(sectors / idealSectors)}×)` : '',
    isPoor: ({ sectors, idealSectors }) => sectors > 0 && sectors >= 1.5 * idealSectors,
  },
  {
    title: 'Conflicts',
    meaning: "Local memory's extra passes",
    basis: 'modelled',
    text: ({ bankConflicts }) => (bankConflicts ? formatCount(bankConflicts) : ''),
    isPoor: ({ bankConflicts }) => bankConflicts > 0,
  },
];

const LINE_BASES =
  "Executions are counted. The other columns are modelled from the work-items' addresses and paths.";

/** What a reader must know to trust the figures. */
export const notesOf = ({ lines, model, notes }: Profile): string[] => [
  ...(lines.length ? [LINE_BASES, describeModel(model)] : []),
  ...notes,
];

export interface SourceRow {
  readonly line: number;
  readonly text: string;
  readonly figures?: LineProfile;
  /** Lines before it are left out. */
  readonly afterGap: boolean;
}

/** The lines of a file that have figures, each with so many `around` it. */
export function sourceRows({ sources, lines }: Profile, file: string, around = 3): SourceRow[] {
  const own = new Map(lines.filter((one) => one.file === file).map((one) => [one.line, one]));
  const near = new Set<number>();
  for (const line of own.keys()) for (let i = -around; i <= around; i++) near.add(line + i);
  const first = Math.max(1, Math.min(...near));
  return sources[file]!.trimEnd()
    .split(/\r\n?|\n/)
    .flatMap((text, i) => {
      const [line, afterGap] = [i + 1, i + 1 > first && !near.has(i)];
      return near.has(line) ? { line, text, figures: own.get(line), afterGap } : [];
    });
}

/** The kernels that the roofline can place. */
export const workloadsOf = ({ kernels }: Profile): Workload[] =>
  kernels.flatMap(({ name, medianNs: ns, work, precision = 'fp32' }) =>
    work ? { name, ns, bytes: work.distinctBytes, flops: work[precision], precision } : [],
  );

import type { BufferInfo, BufferRef } from '../../shared/results/model';
import type { Baseline, Block, ValuesRef } from '../../shared/results/queries';
import { isComparable } from '../../shared/results/views';
import type { RunReport } from '../../shared/task';
import { lanesOf } from '../../shared/types/lanes';
import type { Lane } from '../../shared/types/model';
import { call } from '../ipc';
import { PageCache } from '../ui/pages';
import type { BaselineName } from './choices';

/** One buffer of one run. */
export interface ShownBuffer {
  /** Names the buffer of this job in any run. */
  readonly key: string;
  readonly ref: BufferRef;
  readonly buffer: BufferInfo;
  readonly lanes: readonly Lane[];
  readonly pages: PageCache;
  /** What it could be held against. */
  readonly baselines: Partial<Record<BaselineName, Baseline>>;
  /** What it is held against. */
  readonly baseline?: { readonly name: BaselineName; readonly pages: PageCache };
  readonly valuesRef: ValuesRef;
}

type Source = Pick<RunReport, 'resultId' | 'device'>;

/** Both runs must be in one worker, and each driver has its own. */
function previousOf(buffer: BufferInfo, { device }: Source, previous?: RunReport) {
  const before = previous?.buffers.find(({ name }) => name === buffer.name);
  if (!previous?.resultId || !before || !isComparable(buffer, before)) return undefined;
  const near = previous.device?.driver === device?.driver && previous.device?.host === device?.host;
  return near ? { resultId: previous.resultId } : undefined;
}

function baselinePages(buffer: BufferInfo, valuesRef: ValuesRef): PageCache {
  return new PageCache(buffer, async (start, columns) => {
    const query = { kind: 'block', ...valuesRef, start, columns, rows: 1, stride: 1 } as const;
    return { start, bytes: ((await call('results.query', query)) as Block).baseline! };
  });
}

export function openBuffer(
  key: string,
  buffer: BufferInfo,
  { report, previous }: { report: Source; previous?: RunReport },
  wanted?: BaselineName,
): ShownBuffer {
  const ref = { resultId: report.resultId!, buffer: buffer.name };
  const baselines: ShownBuffer['baselines'] = {
    input: buffer.output ? 'input' : undefined,
    expected: buffer.hasExpected ? 'expected' : undefined,
    previous: previousOf(buffer, report, previous),
  };
  const baseline = wanted && baselines[wanted];
  const valuesRef = { ...ref, baseline };
  return {
    ...{ key, ref, buffer, baselines, valuesRef },
    lanes: lanesOf(buffer.type),
    pages: new PageCache(buffer, (start, count) => call('results.page', { ...ref, start, count })),
    baseline: baseline && { name: wanted, pages: baselinePages(buffer, valuesRef) },
  };
}

import type { BufferInfo, BufferRef } from '../../shared/results/model';
import { isComparable } from '../../shared/results/views';
import type { RunReport } from '../../shared/task';

/** Values that a tile can show or subtract. */
export interface Source {
  /** The same in every run. */
  readonly id: string;
  readonly ref: BufferRef;
  readonly buffer: BufferInfo;
  /** What tells it from the buffer as the run left it, such as `input`. */
  readonly role?: string;
  /** Its heading in the list of buffers. */
  readonly group: string;
  /** It is in another worker than the rest, so it can't be subtracted from them. */
  readonly apart?: boolean;
}

/** What a tile is to show, by the ids of sources. */
export interface TileSpec {
  readonly source: string;
  readonly minus?: string;
}

export const sourceId = (buffer: string, role?: string): string =>
  role ? `${buffer}:${role}` : buffer;

export const sourceTitle = ({ buffer, role }: Source): string =>
  role ? `${buffer.name} (${role})` : buffer.name;

/** What `base` is called beside `source`: `input`, or `x (input)` if it is another buffer's. */
export const baselineName = (source: Source, base: Source): string =>
  (base.buffer.name === source.buffer.name && base.role) || sourceTitle(base);

/** A matrix and its transpose have the same length, but their elements do not correspond. */
function isShapedAlike(...buffers: [BufferInfo, BufferInfo]): boolean {
  const shapes = buffers.map(({ shape }) => shape.filter((size) => size > 1));
  return String(shapes[0]) === String(shapes[1]) || shapes.some(({ length }) => length < 2);
}

export function canSubtract(source: Source, base: Source): boolean {
  const alike = isShapedAlike(source.buffer, base.buffer);
  const together = source !== base && !source.apart && !base.apart;
  return together && alike && isComparable(source.buffer, base.buffer);
}

/** Both runs must be in one worker, and each driver has its own. */
function previousOf(buffer: BufferInfo, { device }: RunReport, previous?: RunReport) {
  const before = previous?.buffers.find(({ name }) => name === buffer.name);
  const near =
    previous?.device?.driver === device?.driver && previous?.device?.host === device?.host;
  // Its tile is drawn in this run's shape.
  const alike = before && isComparable(buffer, before) && isShapedAlike(buffer, before);
  return near && alike ? previous!.resultId : undefined;
}

/** Each buffer after a run, before it, as expected, and after the run before. */
export function sourcesOfRun(report: RunReport, previous?: RunReport): Source[] {
  const { resultId, buffers } = report;
  if (!resultId) return [];
  type Where = Partial<BufferRef> | false | undefined;
  const group = (group: string, role: string | undefined, where: (of: BufferInfo) => Where) =>
    buffers.flatMap((buffer): Source[] => {
      const found = where(buffer);
      if (!found) return [];
      const ref = { resultId, buffer: buffer.name, ...found };
      return [{ id: sourceId(buffer.name, role), ref, buffer, role, group }];
    });
  return [
    ...group('Outputs', undefined, ({ output }) => output && {}),
    ...group('Inputs', undefined, ({ output }) => !output && {}),
    ...group('Before the run', 'input', ({ output }) => output && { stage: 'input' }),
    ...group('Expected', 'expected', ({ hasExpected }) => hasExpected && { stage: 'expected' }),
    ...group('Previous run', 'previous', (buffer) => {
      const earlier = previousOf(buffer, report, previous);
      return !!earlier && { resultId: earlier };
    }),
  ];
}

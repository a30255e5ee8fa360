import type { HostMemory } from '../../../../native-bridge';
import { formatShape } from '../../../../shared/format';
import { fail } from '../../../../shared/problem';
import { paint } from '../../../../shared/results/colours';
import type {
  Answers,
  AnswerTo,
  Histogram,
  Query,
  QueryOf,
  ValuesRef,
} from '../../../../shared/results/queries';
import { shrink, type Plane } from '../../../../shared/results/scan/raster';
import { seriesOf, type ByteReader, type Series } from '../../../../shared/results/scan/series';
import { each, portion, WorkCache, type Work } from '../../../../shared/results/scan/work';
import { isComparable } from '../../../../shared/results/views';
import { lanesOf } from '../../../../shared/types/lanes';
import { resultBuffer, type ResultBuffer } from '../../../worker/results';
import { envelope } from './envelope';
import { find } from './find';
import { histogram } from './histogram';
import { BLOCK, survey, type Survey } from './summary';

export const MAX_PAGE_BYTES = 16 * 2 ** 20;

/** The longest that a page or a run waits for a query. */
const TURN_MS = 8;

// Each holds what the window's tiles ask for at once, or they would make each other start again.
const surveys = new WorkCache<Survey>(64);
const histograms = new WorkCache<Histogram>(64);
const planes = new WorkCache<Plane>(12);
const queries = new WorkCache<AnswerTo<Query>>(24);

function baselineOf(query: ValuesRef, buffer: ResultBuffer): HostMemory | undefined {
  const { baseline, resultId } = query;
  if (!baseline) return undefined;
  const { buffer: name = buffer.name, ...where } =
    typeof baseline === 'string' ? { resultId, stage: baseline, buffer: undefined } : baseline;
  const other = resultBuffer({ ...where, buffer: name });
  if (isComparable(buffer, other)) return other.contents;
  const [now, then] = [buffer, other].map((b) => `${b.type.name}[${formatShape(b.shape)}]`);
  const but = name === buffer.name ? `was ${then} in the other run` : `${name} is ${then}`;
  return fail('input', `${buffer.name} is ${now}, but ${but}.`);
}

const readerOf =
  (memory: HostMemory): ByteReader =>
  (target, offset) =>
    memory.read(target, offset);

/** Fails if the memory that the query reads is gone. */
function open(query: ValuesRef) {
  const buffer = resultBuffer(query);
  const base = baselineOf(query, buffer);
  const { type, length } = buffer;
  const readers = { values: readerOf(buffer.contents), baseline: base && readerOf(base) };

  /** With a `group`, that many elements count as one whose lanes follow one another. */
  function series(index: number, group = 1): Series {
    const size = type.size * group;
    const lane =
      lanesOf({ ...type, kind: 'array', element: type, length: group, size })[index] ??
      fail('input', `${buffer.name} has no lane ${index}.`);
    return seriesOf({ size, length: Math.floor(length / group), ...readers })(lane);
  }

  const identity = [query.resultId, query.buffer, query.stage, query.baseline];
  const surveyed = (lane: number) => surveys.get([identity, lane], () => survey(series(lane)));
  return { type, length, readers, identity, series, surveyed };
}
type Source = ReturnType<typeof open>;

function readBlock({ type: { size }, length }: Source, query: QueryOf<'block'>, read: ByteReader) {
  const { start, stride, columns, rows } = query;
  if (rows * columns * size > MAX_PAGE_BYTES)
    fail('input', `The elements of ${query.buffer} are too large for this view. Use the table.`);
  const bytes = new Uint8Array(rows * columns * size);
  for (let row = 0, first = start; row < rows && first < length; row++, first += stride) {
    const at = row * columns * size;
    read(bytes.subarray(at, at + Math.min(columns, length - first) * size), first * size);
  }
  return bytes;
}

const ANSWERS: { [K in Query['kind']]: (query: QueryOf<K>, source: Source) => Work<Answers[K]> } = {
  // eslint-disable-next-line require-yield -- A block is small enough for one step.
  *block(query, source) {
    const { values, baseline } = source.readers;
    return {
      values: readBlock(source, query, values),
      baseline: baseline && readBlock(source, query, baseline),
    };
  },

  *summary({ lanes }, { surveyed }) {
    return (yield* each(lanes, surveyed)).map(({ summary }) => summary);
  },

  find({ target, from }, { type, length, readers }) {
    const lanes = lanesOf(type).map(seriesOf({ size: type.size, length, ...readers }));
    return find(lanes, target, from);
  },

  *histogram({ lane, bins, range }, { identity, series, surveyed }) {
    const { min, max, finite } = (yield* portion(surveyed(lane), 0, 0.5)).summary;
    const work = histograms.get([identity, lane, bins, range], () =>
      histogram(series(lane), range ?? (finite ? [min, max] : [0, 0]), bins),
    );
    return yield* portion(work, 0.5, 1);
  },

  *envelope(query, { series, surveyed }) {
    const blocks = query.step >= 2 * BLOCK ? (yield* surveyed(query.lane)).blocks : undefined;
    return yield* envelope(series(query.lane), query, blocks);
  },

  *raster(query, { identity, series }) {
    const { area, lanes, reduce } = query;
    const plane = (lane: number) =>
      planes.get([identity, lane, area, reduce], () =>
        shrink(series(lane, area.group), area, reduce),
      );
    return paint(yield* each(lanes, plane), query);
  },
};

export type QueryProgress = { readonly done: number } | { readonly answer: AnswerTo<Query> };

/** Works on a query for a moment. The same query goes on from there when it is sent again. */
export function query(request: Query): QueryProgress {
  const source = open(request);
  const answer = ANSWERS[request.kind] as (query: Query, source: Source) => Work<AnswerTo<Query>>;
  const work = queries.get(request, () => answer(request, source));
  for (const deadline = performance.now() + TURN_MS; ;) {
    const step = work.next();
    if (step.done) return { answer: step.value };
    if (performance.now() > deadline) return { done: step.value };
  }
}

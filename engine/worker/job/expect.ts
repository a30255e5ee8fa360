import { HostMemory } from '../../../native-bridge';
import { evaluate } from '../../../shared/expression/compile';
import { formatCount, plural } from '../../../shared/format';
import type { Expectation } from '../../../shared/job/schema';
import { at, fail, type Problem, problem } from '../../../shared/problem';
import { Comparison, type Tolerance } from '../../../shared/results/comparison';
import { formatScalar } from '../../../shared/types/scalars';
import { chunksOf } from './chunks';
import { compileContents } from './contents';
import type { Execution } from './execution';

const roughly = (value: number): string => String(Number(value.toPrecision(3)));

function describeMismatch(name: string, length: number, comparison: Comparison): string {
  const { mismatches, first, worst } = comparison;
  const { index, lane, actual, expected } = first!;
  const place = `${name}[${index}]${lane.name && `.${lane.name}`}`;
  return (
    `${name} is not as expected in ${formatCount(mismatches)} of ${plural(length, 'element')}. ` +
    `The first is ${place}: got ${formatScalar(lane.scalar, actual)}, ` +
    `expected ${formatScalar(lane.scalar, expected)}. The worst error is ` +
    `${roughly(worst.absolute)} absolute, ${roughly(worst.relative)} relative, ${formatCount(worst.ulp)} ULP.`
  );
}

function compileExpectation(
  name: string,
  spec: Expectation,
  { buffers, scope }: Execution,
  kept: Map<string, HostMemory>,
) {
  const path = ['expect', name];
  const slot = at(path, () => buffers.get(name));
  const limit = (key: keyof Tolerance) =>
    at([...path, key], () => {
      const value = evaluate(spec[key] ?? 0, scope);
      return value >= 0 ? value : fail('input', `${key} is ${value}, but can't be negative.`);
    });
  const tolerance = { atol: limit('atol'), rtol: limit('rtol'), ulp: limit('ulp') };
  const produce = compileContents(slot, spec, buffers.initialScope, path);

  return (): Problem[] => {
    const comparison = new Comparison(slot.type, tolerance);
    const memory = kept.get(name) ?? HostMemory.allocate(slot.byteLength);
    kept.set(name, memory);
    let actual: DataView | undefined;
    for (const chunk of chunksOf(slot)) {
      produce(chunk);
      memory.write(chunk.view, chunk.first * slot.type.size);
      actual = new DataView(
        actual?.buffer ?? new ArrayBuffer(chunk.view.byteLength),
        0,
        chunk.view.byteLength,
      );
      buffers.contents(slot).read(actual, chunk.first * slot.type.size);
      comparison.add(chunk.first, actual, chunk.view);
    }
    if (!comparison.mismatches) return [];
    return [problem('mismatch', describeMismatch(name, slot.length, comparison), { path })];
  };
}

/** Checks the buffers after the run. */
export interface Expectations {
  (): Problem[];
  /** Hands over the expected contents, which then outlive the job. */
  attach<T extends { name: string }>(buffers: readonly T[]): (T & { expected?: HostMemory })[];
}

/** Refuses a bad expectation now, before the run. */
export function compileExpectations(
  expect: Readonly<Record<string, Expectation>>,
  execution: Execution,
): Expectations {
  const kept = new Map<string, HostMemory>();
  execution.resources.own({ release: () => kept.forEach((memory) => memory.release()) });
  const checks = Object.entries(expect).map(([name, spec]) =>
    compileExpectation(name, spec, execution, kept),
  );
  const attach: Expectations['attach'] = (buffers) => {
    const results = buffers.map((buffer) => ({ ...buffer, expected: kept.get(buffer.name) }));
    kept.clear();
    return results;
  };
  return Object.assign(() => checks.flatMap((check) => check()), { attach });
}

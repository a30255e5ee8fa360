import { HostMemory } from '../../../native-bridge';
import { evaluate } from '../../../shared/expression/compile';
import type { Expectation } from '../../../shared/job/schema';
import { at, fail, problem, type Problem } from '../../../shared/problem';
import { Comparison, type Tolerance } from '../../../shared/results/comparison';
import { chunksIn, fillMemory } from '../../data/chunks';
import { describeMismatch, mismatchOf } from '../../data/mismatch';
import type { Execution } from '../execution';
import type { Slot } from '../job/buffer';
import { compileContents, sourceOf } from '../job/contents';
import { referenceSteps, runReference } from './reference';

const SOURCES = ['values', 'fill', 'expr', 'file', 'reference'] as const;

const bytesOf = (view: DataView) => Buffer.from(view.buffer, view.byteOffset, view.byteLength);

/** What one buffer must hold. */
export interface Expected {
  readonly slot: Slot;
  readonly expected: HostMemory;
  readonly tolerance: Tolerance;
}

export function compare({ slot, expected, tolerance }: Expected, actual: HostMemory) {
  const comparison = new Comparison(slot.type, tolerance);
  const wanted = chunksIn(slot, expected);
  for (const { first, view } of chunksIn(slot, actual)) {
    const other: DataView = wanted.next().value.view;
    if (!bytesOf(view).equals(bytesOf(other))) comparison.add(first, view, other);
  }
  return comparison.mismatches ? mismatchOf(slot, comparison) : undefined;
}

/** Checks the buffers after the run. */
export interface Expectations {
  (): Problem[];
  /** Runs the references that have not run yet. */
  targets(): Expected[];
  /** Hands over the expected contents, which then outlive the job. */
  attach<T extends { name: string }>(buffers: readonly T[]): (T & { expected?: HostMemory })[];
}

/** Refuses a bad expectation now, before the run. */
export function compileExpectations(
  expect: Readonly<Record<string, Expectation>>,
  execution: Execution,
): Expectations {
  const { buffers, scope, resources } = execution;
  const kept = new Map<string, HostMemory>();
  resources.own({ release: () => kept.forEach((memory) => memory.release()) });

  function keep(slot: Slot): HostMemory {
    kept.set(slot.name, HostMemory.allocate(slot.byteLength));
    return kept.get(slot.name)!;
  }

  /** One run serves every buffer that names the same reference. */
  function keepFromReference(reference: Expectation['reference'], results: typeof buffers): void {
    for (const [name, spec] of Object.entries(expect)) {
      if (JSON.stringify(spec.reference) !== JSON.stringify(reference)) continue;
      const slot = results.get(name);
      if (!slot.output) fail('input', `Nothing writes to ${name}. Pass it as the kernel's output.`);
      const source = results.contents(slot);
      fillMemory(slot, keep(slot), ({ view, first }) => source.read(view, first * slot.type.size));
    }
  }

  const sources = Object.entries(expect).map(([name, spec]) => {
    const path = ['expect', name];
    const slot = at(path, () => buffers.get(name));
    const limit = (key: 'atol' | 'rtol' | 'ulp') =>
      at([...path, key], () => {
        const value = evaluate(spec[key] ?? 0, scope);
        return value >= 0 ? value : fail('input', `${key} is ${value}, but can't be negative.`);
      });
    const tolerance = { atol: limit('atol'), rtol: limit('rtol'), ulp: limit('ulp') };
    const from = [...path, sourceOf(name, spec, SOURCES, path)];
    const { reference } = spec;
    const steps =
      reference === undefined ? undefined : at(from, () => referenceSteps(reference, execution));
    if (!steps) {
      // A file of doubles is the usual reference for floats, and a tolerance says that near will do.
      const rounded = Object.values(tolerance).some(Boolean);
      fillMemory(
        slot,
        keep(slot),
        compileContents(slot, spec, buffers.initialScope, path, rounded),
      );
    }

    return (): Expected => {
      if (steps && !kept.has(name)) {
        runReference(steps, execution, from, (results) => keepFromReference(reference, results));
      }
      return { slot, expected: kept.get(name)!, tolerance };
    };
  });
  const targets = () => sources.map((source) => source());

  function check(target: Expected): Problem[] {
    const mismatch = compare(target, buffers.contents(target.slot));
    const path = ['expect', target.slot.name];
    return mismatch ? [problem('mismatch', describeMismatch(mismatch), { path, mismatch })] : [];
  }

  const attach: Expectations['attach'] = (results) => {
    const attached = results.map((buffer) => ({ ...buffer, expected: kept.get(buffer.name) }));
    kept.clear();
    return attached;
  };
  return Object.assign(() => targets().flatMap(check), { attach, targets });
}

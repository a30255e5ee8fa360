import { HostMemory } from '../../../native-bridge';
import { evaluate } from '../../../shared/expression/compile';
import type { Expectation } from '../../../shared/job/schema';
import { at, fail, problem, type Problem, type ProblemDetails } from '../../../shared/problem';
import { Comparison, type Tolerance } from '../../../shared/results/comparison';
import { chunksIn, fillMemory, type Elements } from '../../data/chunks';
import { describeMismatch, mismatchOf } from '../../data/mismatch';
import type { Execution } from '../execution';
import type { Slot } from '../job/buffer';
import type { JobBuffers } from '../job/buffers';
import { compileContents, sourceOf } from '../job/contents';
import { copyBytes } from '../job/host-copy';
import type { ResultBuffer } from '../results';
import { referenceSteps, withReference } from './reference';

const SOURCES = ['values', 'fill', 'expr', 'file', 'reference'] as const;

const bytesOf = (view: DataView) => Buffer.from(view.buffer, view.byteOffset, view.byteLength);

/** What one buffer must hold. */
export interface Expected {
  readonly slot: Slot;
  readonly expected: HostMemory;
  readonly tolerance: Tolerance;
}

export function compareContents(
  elements: Elements,
  actual: HostMemory,
  expected: HostMemory,
  tolerance: Tolerance,
): Comparison {
  const comparison = new Comparison(elements.type, tolerance);
  const wanted = chunksIn(elements, expected);
  for (const { first, view } of chunksIn(elements, actual)) {
    const other: DataView = wanted.next().value.view;
    if (!bytesOf(view).equals(bytesOf(other))) comparison.add(first, view, other);
  }
  return comparison;
}

/** The mismatch of a buffer that has been downloaded, if it has one. */
export function compare(
  { slot, expected, tolerance }: Expected,
  buffers: JobBuffers,
  details: ProblemDetails = { path: ['expect', slot.name] },
): Problem[] {
  const comparison = compareContents(slot, buffers.contents(slot), expected, tolerance);
  if (!comparison.mismatches) return [];
  const mismatch = mismatchOf(slot, comparison);
  return [problem('mismatch', describeMismatch(mismatch), { ...details, mismatch })];
}

export type Expectations = ReturnType<typeof compileExpectations>;

/** Refuses a bad expectation now, before the run. */
export function compileExpectations(
  expect: Readonly<Record<string, Expectation>>,
  execution: Execution,
) {
  const { buffers, scope, resources, warnings } = execution;
  const kept = new Map<string, HostMemory>();
  resources.own({ release: () => kept.forEach((memory) => memory.release()) });

  function keep(slot: Slot): HostMemory {
    kept.set(slot.name, HostMemory.allocate(slot.byteLength));
    return kept.get(slot.name)!;
  }

  /** One run serves every buffer that names the same reference. */
  function runReference(reference: Expectation['reference'], own: Execution): void {
    own.upload();
    own.runSteps();
    own.download();
    for (const [name, spec] of Object.entries(expect)) {
      if (JSON.stringify(spec.reference) !== JSON.stringify(reference)) continue;
      const slot = own.buffers.get(name);
      if (!slot.output) fail('input', `Nothing writes to ${name}. Pass it as the kernel's output.`);
      copyBytes(own.buffers.contents(slot), keep(slot));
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
      const produce = compileContents(slot, spec, buffers.initialScope, {
        path,
        rounded,
        warnings,
      });
      fillMemory(slot, keep(slot), produce);
    }

    return (): Expected => {
      if (steps && !kept.has(name)) {
        withReference(steps, execution, from, (own) => runReference(reference, own));
      }
      return { slot, expected: kept.get(name)!, tolerance };
    };
  });
  const targets = () => sources.map((source) => source());

  return {
    /** Runs the references that have not run yet. */
    targets,
    /** Of the buffers after the run. */
    mismatches: () => targets().flatMap((target) => compare(target, buffers)),
    /** Hands over the expected contents, which then outlive the job. */
    attach(results: readonly ResultBuffer[]): ResultBuffer[] {
      const attached = results.map((buffer) => ({ ...buffer, expected: kept.get(buffer.name) }));
      kept.clear();
      return attached;
    },
  };
}

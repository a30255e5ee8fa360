import type { Expectation } from '../../../../shared/job/schema';
import { fail } from '../../../../shared/problem';
import { TOLERANCES } from '../../../../shared/results/comparison';
import { lanesOf } from '../../../../shared/types/lanes';
import { replaceKernels } from '../../../job/reference';
import { withInitials, writeContents } from './contents';
import { paragraphs, type Lines } from './lines';
import { FileNames } from './names';
import type { Program } from './program';
import { eachScalar, scalarAt } from './scalars';
import { Run } from './steps/run';
import { writeRun } from './steps/write';

/** Code, and the host's arrays that it declares. */
export interface Section {
  readonly lines: Lines;
  readonly arrays: readonly string[];
}

const resultOf = (program: Program, run: Run, key: string): string =>
  run.results.get(key) ?? program.buffer(key).name;

/** Holds the results of `run` to what the job expects. */
export function writeChecks(program: Program, run: Run): Section {
  const { types, statements } = program.language;
  const entries = Object.entries(program.plan.job.expect ?? {});
  const blocks: Lines[] = [];
  const arrays: string[] = [];
  const references = new Map<string, Run>();

  /** One run serves every buffer that names the same reference. */
  function fromReference(key: string, reference: NonNullable<Expectation['reference']>): string {
    const identity = JSON.stringify(reference);
    if (!references.has(identity)) {
      const wanted = entries.flatMap(([name, spec]) =>
        JSON.stringify(spec.reference) === identity ? [name] : [],
      );
      const named = typeof reference === 'string';
      const steps = named ? replaceKernels(run.steps, reference) : [reference];
      const second = new Run(program, steps, 'expected', wanted);
      references.set(identity, second);
      arrays.push(...second.results.values());
      const title = `The reference: ${named ? reference : reference.kernel} computes what is expected, from the same contents.`;
      blocks.push([statements.comment(title)], writeRun(program, second));
    }
    const { downloaded, results } = references.get(identity)!;
    if (downloaded.has(key)) return results.get(key)!;
    const message = `In the reference: Nothing writes to ${key}. Pass it as the kernel's output.`;
    return fail('input', message, { path: ['expect', key, 'reference'] });
  }

  for (const [key, spec] of entries) {
    const buffer = program.buffer(key);
    const tolerance = TOLERANCES.flatMap((name) =>
      spec[name] === undefined
        ? []
        : [[name, program.math.numeric(program.term(spec[name]))] as const],
    );
    const expected = spec.reference
      ? fromReference(key, spec.reference)
      : program.names.claim(`${key}_expected`);
    if (!spec.reference) {
      arrays.push(expected);
      const contents = writeContents(program, {
        array: { ...buffer, name: expected },
        subject: buffer,
        spec,
        bindings: withInitials(program, program.params),
        path: ['expect', key],
        rounded: tolerance.some(([, { first }]) => first),
      });
      blocks.push([statements.comment(`What ${key} must hold.`), ...contents]);
    }
    const check = program.names.claim(`${key}_check`);
    const body = eachScalar(program, buffer.type, ({ scalar, parts, lane }) => [
      statements.compare(
        check,
        scalar,
        parts.length ? lane : undefined,
        types.access(resultOf(program, run, key), 'each', parts),
        types.access(expected, 'each', parts),
      ),
    ]);
    blocks.push(
      statements.check(check, key, tolerance, statements.eachElement(buffer.length, body)),
    );
  }
  return { lines: paragraphs(...blocks), arrays };
}

/** Prints the start of each result that nothing is expected of. */
export function writePreviews(program: Program, run: Run): Lines {
  const { types, statements } = program.language;
  const { expect = {} } = program.plan.job;
  const lines = [...run.results].flatMap(([key, name]) => {
    const buffer = program.buffer(key);
    const [lane] = lanesOf(buffer.type);
    if (Object.hasOwn(expect, key) || !lane) return [];
    const steps = (lane.name.match(/[^.[\]]+/g) ?? []).map((word) =>
      /^\d/.test(word) ? Number(word) : word,
    );
    const { scalar, parts } = scalarAt(buffer.type, steps);
    const label = `${key}[i]${lane.name.replace(/^[^[]/, '.$&')}`;
    return statements.preview(label, buffer, scalar, types.access(name, 'each', parts));
  });
  return lines.length ? [statements.comment('Show the start of each result.'), ...lines] : [];
}

/** Writes each buffer as the steps leave it, if the command line asks. */
export function writeDumps(program: Program, run: Run): Lines {
  const { statements } = program.language;
  const files = new FileNames();
  const lines = [...program.buffers.values()].map(({ key, length, type }) =>
    statements.call(
      'dump',
      statements.string(files.claim(`${key}.bin`)),
      resultOf(program, run, key),
      program.bytes(length, type),
    ),
  );
  return lines.length ? [statements.comment('For --dump.'), ...lines] : [];
}

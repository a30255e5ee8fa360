import { errorsOf } from '../engine/lints/code';
import { explainErrors } from '../engine/lints/explain';
import { foldErrors } from '../engine/lints/fold';
import { withWarnings } from '../engine/lints/warn';
import type { Job } from '../shared/job/schema';
import { problem, type Fix } from '../shared/problem';
import { offsetAt } from '../shared/text/position';
import { programOf, useFrontEnd } from './analysis';

/** `text` after a fix's edits, which must all be in that one file. */
export function fixed(text: string, fix: Fix): string {
  const edits = fix.text!.map((edit) => ({
    from: offsetAt(text, edit),
    to: offsetAt(text, { line: edit.line, column: edit.endColumn }),
    text: edit.text,
  }));
  edits.sort((a, b) => b.from - a.from);
  return edits.reduce(
    (made, { from, to, text }) => made.slice(0, from) + text + made.slice(to),
    text,
  );
}

/** The lints with no driver: Clang's own errors stand for a driver's. */
export function useLints() {
  const { frontEnd } = useFrontEnd();
  return async (text: string, setting?: Parameters<typeof programOf>[1], more?: Partial<Job>) => {
    const { program, device } = programOf(text, setting);
    const { source, map } = program;
    const read = (files = {}) =>
      frontEnd.analyse({ device, program: { map, source: { ...source, ...files } } });
    const analysis = await read();
    const errors = errorsOf(analysis).map(({ message, place }) =>
      problem('build', message, map.locate(place!.file, place!.line, place!.column)),
    );
    const job: Job = { version: 1, sources: [], steps: [], options: setting?.options, ...more };
    const subject = { analysis, job, options: source.options, kernels: [] };
    return withWarnings(subject, await explainErrors(subject, foldErrors(errors, map.files), read));
  };
}

import { isError, type Place, type Problem } from '../../shared/problem';
import type { Analysis } from '../clang/analysis';
import type { ClangDiagnostic } from '../clang/diagnostics';
import type { ProgramSource } from '../protocol/requests';
import { CAUSES, type Cause } from './causes';
import { errorsOf, spans } from './code';
import { problemOf, tokenOf, type Subject } from './finding';
import { folded } from './fold';
import { switchesOf } from './switches';

/** Each costs a run of Clang. Those past it get no fix, since it would be untried. */
const MOST_TRIALS = 6;

/** Clang's reading of the same program with another text. */
export type Reread = (files: Pick<ProgramSource, 'text' | 'headers'>) => Promise<Analysis>;

const lineOf = ({ place }: ClangDiagnostic) => `${place!.file}:${place!.line}`;

/** Its first note tells two arguments of one call apart. */
const keyOf = (error: ClangDiagnostic) =>
  [lineOf(error), error.message, error.notes[0]?.message].join();

const editsOf = (cause: Cause) => cause.cures?.[0]?.edits ?? [];

const isOnLineOf = ({ place }: ClangDiagnostic, cause: Cause) =>
  [...cause.errors.map((error) => error.place!), ...editsOf(cause).map(({ token }) => token)].some(
    ({ file, line }) => file === place!.file && line === place!.line,
  );

/**
 * Tries cures on a copy. If each helps and they break nothing, gives the causes with all the errors
 * that went. Those are told by line and wording, since an edit moves columns.
 */
async function tried(analysis: Analysis, causes: readonly Cause[], reread: Reread) {
  const curable = causes.filter((cause) => editsOf(cause).length);
  if (!curable.length) return causes;
  const edits = curable
    .flatMap(editsOf)
    .map(({ token, text }) => ({ token, text: text.replaceAll('\n', ' ') }));
  const [before, after] = [errorsOf(analysis), errorsOf(await reread(analysis.text.edited(edits)))];
  const failing = new Set(before.map(lineOf));
  const remaining = new Set(after.map(keyOf));
  const gone = before.filter((error) => !remaining.has(keyOf(error)));
  const harmless = after.every(
    (error) =>
      failing.has(lineOf(error)) ||
      curable.some(({ uncovers }) => uncovers && spans(uncovers, error.place)),
  );
  if (!harmless || !curable.every(({ errors }) => errors.some((error) => gone.includes(error))))
    return undefined;
  const ownerOf = (error: ClangDiagnostic) =>
    curable.find((cause) => isOnLineOf(error, cause)) ??
    curable.filter(({ errors }) => before.indexOf(errors[0]!) < before.indexOf(error)).at(-1) ??
    curable[0];
  return causes.map((cause) =>
    curable.includes(cause)
      ? { ...cause, errors: gone.filter((error) => ownerOf(error) === cause) }
      : cause,
  );
}

/** Only a cure that was tried is offered: all together, or else one by one. */
async function withTriedCures(analysis: Analysis, causes: readonly Cause[], reread: Reread) {
  const together = await tried(analysis, causes, reread);
  if (together) return together;
  const apart: Cause[] = [];
  for (const [i, cause] of causes.entries()) {
    const [alone] = (i < MOST_TRIALS && (await tried(analysis, [cause], reread))) || [];
    apart.push(alone ?? { ...cause, cures: [] });
  }
  return apart;
}

/**
 * Puts the causes that Clang shows in place of the driver's errors, which are folded under them. The
 * driver is the judge: where it reports no error, a cause is a warning about other drivers.
 */
export async function explainErrors(
  subject: Subject,
  reported: readonly Problem[],
  reread: Reread,
): Promise<Problem[]> {
  const { analysis } = subject;
  const isOff = switchesOf(subject);
  const found = [...CAUSES].flatMap(([rule, find]) =>
    find(subject).flatMap((cause) => (isOff(rule, tokenOf(cause.at)) ? [] : { rule, cause })),
  );
  const placeOf = ({ place }: ClangDiagnostic): Place =>
    analysis.map.locate(place!.file, place!.line, place!.column) ?? {};
  const sameLine = (a: Place, b: Place) => !!a.line && a.line === b.line && a.file === b.file;

  const causes = await withTriedCures(
    analysis,
    found.map(({ cause }) => cause),
    reread,
  );
  const explained = new Set(causes.flatMap(({ errors }) => errors));
  const others = errorsOf(analysis)
    .filter((error) => !explained.has(error))
    .map(placeOf);
  let rest = [...reported];
  const problems = causes.flatMap((cause, i): Problem[] => {
    const problem = problemOf(analysis, found[i]!.rule, cause);
    const lines = [problem, ...cause.errors.map(placeOf)];
    if (!reported.some(isError)) {
      const hint =
        "This device's compiler accepts it, but one that keeps to the standard does not.";
      return [{ ...problem, hints: [...(problem.hints ?? []), hint] }];
    }
    const isOwn = (one: Problem) =>
      lines.some((line) => sameLine(line, one)) &&
      !others.some((other) => sameLine(other, one) && other.column === one.column);
    if (!reported.some((one) => isError(one) && isOwn(one))) return [];
    const own = rest.filter(isOwn);
    rest = rest.filter((one) => !own.includes(one));
    return [folded({ ...problem, severity: 'error' }, own.filter(isError))];
  });
  return [...problems, ...rest];
}

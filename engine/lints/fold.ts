import { isError, type Problem } from '../../shared/problem';
import { splitLines } from '../source/source-map';
import type { SourceFile } from '../source/includes';

const MOST_SHOWN = 8;

const UNKNOWN = /(?:undeclared identifier|unknown type name) '(\w+)'/;
const SYNTAX = /^(?:expected |extraneous |unknown type name)/;

/** `cause`, with the errors that follow from it among its related places. */
export function folded(cause: Problem, following: readonly Problem[]): Problem {
  if (!following.length) return cause;
  const related = following
    .slice(0, MOST_SHOWN)
    .map(({ file, line, column, endColumn, message }) => ({
      file,
      line,
      column,
      endColumn,
      message: `follows from it: ${message}`,
    }));
  const hidden = following.length - related.length;
  return {
    ...cause,
    related: [...(cause.related ?? []), ...related],
    ...(hidden && { hints: [...(cause.hints ?? []), `${hidden} more errors follow from it.`] }),
  };
}

/** Folds what needs no tree to tell: a name that is missing again, or whose declaration failed. */
export function foldErrors(problems: readonly Problem[], files: readonly SourceFile[]): Problem[] {
  const lines = new Map(files.map(({ path, text }) => [path, splitLines(text)]));

  function follows(error: Problem, cause: Problem): boolean {
    const name = UNKNOWN.exec(error.message)?.[1];
    if (name && name === UNKNOWN.exec(cause.message)?.[1]) {
      // One that has a fix of its own, at its own place, stays apart.
      return !error.fixes?.some(({ text }) => text);
    }
    if (!cause.line || cause.file !== error.file) return false;
    const line = lines.get(cause.file!)?.[cause.line - 1] ?? '';
    if (!name)
      return (
        cause.line === error.line &&
        SYNTAX.test(cause.message) &&
        /^(?:expected|extraneous) /.test(error.message)
      );
    // In `reel x = 1;` the type reads as an unknown value, and x is never declared.
    const failed = UNKNOWN.exec(cause.message)?.[1];
    return (
      !!failed &&
      new RegExp(
        `\\b${failed}\\s+\\**${name}\\b|(?:^|[;{(])\\s*${failed}\\s*\\*+\\s*${name}\\s*[=;]`,
      ).test(line)
    );
  }

  const groups: { cause: Problem; following: Problem[] }[] = [];
  const causes: typeof groups = [];
  for (const problem of problems) {
    const group =
      isError(problem) && !problem.rule && causes.find(({ cause }) => follows(problem, cause));
    if (group) group.following.push(problem);
    else groups.push({ cause: problem, following: [] });
    if (!group && isError(problem) && causes.length < 100) causes.push(groups.at(-1)!);
  }
  return groups.map(({ cause, following }) => folded(cause, following));
}

import { isError, ProblemError, type Problem } from '../../../shared/problem';
import { offsetAt } from '../../../shared/text/position';
import { buildJob, type Task } from '../../pipeline';
import { unitsOf } from '../../source/assemble';
import { directivesIn } from '../../source/directives';
import { linesOf } from '../../source/source-map';
import type { Plan } from './plan';

/** Enough to learn which defines the search changes. */
const POINTS = 200;

/** Errors that no number in a macro brings about. */
const SYNTAX = /^(?:expected|extraneous|unterminated|Pasted|use of undeclared|unknown type name)/;

const wordsOf = (text: string): string[] => text.match(/\w+/g) ?? [];

const isSame = (a: Problem, b: Problem) =>
  a.file === b.file && a.line === b.line && a.message === b.message;

/** Whether the `tuned` macros decide if the line is compiled, or go into it. */
function dependsOn(tuned: Set<string>, { files }: Plan, problem: Problem): boolean {
  const { line = 1, message } = problem;
  const file = files.find(({ path }) => path === problem.file);
  if (!file) return problem.path?.[0] !== 'options';
  const mentions = (text: string) => wordsOf(text).some((word) => tuned.has(word));
  const at = offsetAt(file.text, { line, column: 1 });
  const scanned = files.map((each) => ({ each, all: directivesIn(each.text) }));
  let guarded = false;
  for (let known = 0; known !== tuned.size;) {
    known = tuned.size;
    for (const { each, all } of scanned) {
      const open: boolean[] = [];
      for (const { name, operand, start } of all) {
        if (name.startsWith('if')) open.push(mentions(operand));
        if (name.startsWith('elif')) open.push(open.pop() || mentions(operand));
        if (name === 'endif') open.pop();
        const conditional = open.includes(true);
        if (name === 'define' && (conditional || mentions(operand)))
          tuned.add(wordsOf(operand)[0]!);
        if (each === file && start < at) guarded = conditional;
      }
    }
  }
  return guarded || (!SYNTAX.test(message) && mentions(linesOf(file)[line - 1] ?? ''));
}

/**
 * Whether the error in the build of the job as it stands is the source's own, so that no
 * candidate is worth a trial. An error that the tuned values may cause is not.
 */
export async function spoilsEveryBuild(task: Task, plan: Plan, problem: Problem): Promise<boolean> {
  // Which macros reach a line is worked out for one text alone.
  if (problem.kind !== 'build' || unitsOf(plan.loaded).length > 1) return false;
  const { space, device } = plan;
  try {
    const own = plan.definesOf();
    const others = space
      .spread(POINTS)
      .map((point) => space.configuration(point))
      .map((params) => {
        const defines = plan.definesOf(params);
        return { params, changed: Object.keys(own).filter((name) => own[name] !== defines[name]) };
      })
      .filter(({ changed }) => changed.length);
    const tuned = new Set(others.flatMap(({ changed }) => changed));
    if (others.length && dependsOn(tuned, plan, problem)) return false;

    // A type or a declaration may carry a tuned value to the line, so the compiler has the last word.
    const witnesses = new Set([others[0], others.at(-1), others[others.length >> 1]]);
    for (const witness of witnesses) {
      if (!witness) continue;
      const attempt = task.subtask();
      const loaded = plan.candidate(witness.params);
      const { problems } = await attempt.report(() =>
        buildJob(attempt, { role: 'inspect', device, loaded, keepOnAbort: true }),
      );
      if (!problems.filter(isError).some((found) => isSame(found, problem))) return false;
    }
    return true;
  } catch (error) {
    if (error instanceof ProblemError) return false;
    throw error;
  }
}

import { distinctProblems, type Problem } from '../../../shared/problem';
import { CAPABILITY_RULES } from './capabilities';
import { nameForeign } from './foreign';
import { HEADER_RULES } from './headers';
import { NAME_RULES } from './names';
import { namePasted } from './pasted';
import type { ProblemContext, BuildContext } from './rule';

/** The first rule that has something to say is heard. */
const RULES = [...CAPABILITY_RULES, ...NAME_RULES, ...HEADER_RULES];

function adviseOn(found: ProblemContext): Problem {
  for (const { pattern, advise } of RULES) {
    const match = pattern.exec(found.problem.message);
    const advice = match && advise(match[1] ?? '', found);
    if (advice) return { ...found.problem, ...advice };
  }
  return found.problem;
}

/** A compiler's problems, each once, with their causes and cures where we know them. */
export function withAdvice(reported: readonly Problem[], context: BuildContext): Problem[] {
  const foreign = nameForeign(reported, context);
  const problems = namePasted(foreign?.others ?? reported, context.files);
  const unknownTypes = new Set(
    problems.flatMap(({ message }) => /^unknown type name '(\w+)'/.exec(message)?.[1] ?? []),
  );
  const shared = { ...context, unknownTypes, foreign: !!foreign };
  const advised = problems.map((problem) => adviseOn({ ...shared, problem }));
  return distinctProblems(foreign ? [foreign.named, ...advised] : advised);
}

import type { Job } from '../../shared/job/schema';
import type { KernelInfo } from '../../shared/kernel';
import type { LintRule } from '../../shared/lint';
import { problem, type Fix, type Problem, type TextEdit } from '../../shared/problem';
import { inUse, type Analysis } from '../clang/analysis';
import type { Node, Token } from '../clang/tree';

/** Puts `text` in place of a token. With a length of 0, it inserts. */
export interface Edit {
  readonly token: Token;
  readonly text: string;
}

export interface Cure extends Pick<Fix, 'title' | 'job'> {
  readonly edits?: readonly Edit[];
}

export interface Finding {
  readonly at: Node | Token;
  readonly message: string;
  readonly hints?: readonly string[];
  readonly related?: readonly { readonly at: Node | Token; readonly message: string }[];
  readonly cures?: readonly Cure[];
  /** The driver's warnings on its lines that say the same. */
  readonly repeats?: RegExp;
}

export interface Subject {
  readonly analysis: Analysis;
  readonly job: Job;
  /** Those for the driver. */
  readonly options: readonly string[];
  /** Empty if the build failed. */
  readonly kernels: readonly KernelInfo[];
}

export const insertBefore = (token: Token, text: string): Edit => ({
  token: { ...token, length: 0 },
  text,
});

/** The token that a problem there points at. */
export function tokenOf(at: Node | Token): Token | undefined {
  if (!('kind' in at)) return at;
  const position = at.at ?? at.begin;
  return position && (inUse(position) ?? position);
}

function textEditOf(analysis: Analysis, { token, text }: Edit): TextEdit | undefined {
  const { file, line, column } = analysis.locate(token) ?? {};
  const width = [...(analysis.text.of(token) ?? '')].length;
  return file && line && column
    ? { file, line, column, endColumn: column + width, text }
    : undefined;
}

/** None if it would change what is in no file of the user's, such as one of the job's defines. */
function fixOf(analysis: Analysis, { edits, ...fix }: Cure): Fix[] {
  const text = edits?.map((edit) => textEditOf(analysis, edit));
  if (!text) return [fix];
  return text.length && text.every((edit) => !!edit) ? [{ ...fix, text }] : [];
}

export function problemOf(analysis: Analysis, rule: LintRule, finding: Finding): Problem {
  const placeOf = (at: Node | Token) => ('kind' in at ? analysis.placeOf(at) : analysis.locate(at));
  const related = finding.related
    ?.map(({ at, message }) => ({ ...placeOf(at), message }))
    .filter(({ file }) => file);
  const fixes = finding.cures?.flatMap((cure) => fixOf(analysis, cure));
  return problem('build', finding.message, {
    severity: 'warning',
    rule,
    ...placeOf(finding.at),
    ...(finding.hints && { hints: finding.hints }),
    ...(related?.length && { related }),
    ...(fixes?.length && { fixes }),
  });
}

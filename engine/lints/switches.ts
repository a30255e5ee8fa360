import { tokenize } from '../../shared/c/lexer';
import type { LintRule } from '../../shared/lint';
import type { Token } from '../clang/tree';
import type { Subject } from './finding';

const SWITCH = /\bclwb-ignore(-file)?\b:?((?:[ \t,]+[a-z][a-z-]*)*)/i;

/** Tells whether the job, or a `clwb-ignore` comment, switches a rule off at a token. */
export function switchesOf({ analysis, job }: Subject) {
  const comments = new Map<string, ReturnType<typeof commentsIn>>();

  function commentsIn(file: string) {
    const text = analysis.text.latin1(file);
    if (!SWITCH.test(text)) return [];
    return [...tokenize(text)].flatMap(({ kind, text: comment, start }) => {
      const [found, whole, names] = (kind === 'comment' && SWITCH.exec(comment)) || [];
      if (!found) return [];
      const token = analysis.text.tokenAt(file, start, 0);
      // A comment on a line of its own speaks of the line after it.
      const alone = !text.slice(start - token.column + 1, start).trim();
      const end = start + comment.length;
      const follows = alone && !/^[ \t]*\S/.test(text.slice(end, end + 200));
      return {
        rules: names!
          .toLowerCase()
          .split(/[ \t,]+/)
          .filter(Boolean),
        line: analysis.text.tokenAt(file, end, 0).line + Number(follows),
        wholeFile: whole && analysis.locate(token)?.file,
      };
    });
  }

  return (rule: LintRule, token?: Token): boolean => {
    if (job.lints?.[rule] === false) return true;
    if (!token) return false;
    if (!comments.has(token.file)) comments.set(token.file, commentsIn(token.file));
    return comments
      .get(token.file)!
      .filter(({ rules }) => !rules.length || rules.includes(rule))
      .some(({ line, wholeFile }) =>
        wholeFile ? wholeFile === analysis.locate(token)?.file : line === token.line,
      );
  };
}

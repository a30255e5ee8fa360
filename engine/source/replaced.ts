import { tokenize } from '../../shared/c/lexer';
import { problem, type Problem } from '../../shared/problem';
import { isReplaced, SAVE_AS_UTF8 } from '../../shared/text/utf8';
import type { SourceFile } from './includes';
import { splitLines } from './source-map';

/** Warns of the first replaced character of a source or a job. One in a comment changes nothing. */
export function replacedCharacters({ path, text }: SourceFile): Problem[] {
  if (!isReplaced(text)) return [];
  for (const token of tokenize(text, { splitDirectives: true })) {
    if (token.kind === 'comment' || !isReplaced(token.text)) continue;
    const lines = splitLines(text.slice(0, text.indexOf('\uFFFD', token.start)));
    const place = { file: path, line: lines.length, column: [...lines.at(-1)!].length + 1 };
    const message = `This ${token.kind === 'string' ? 'string' : 'name'} has lost a character: ${SAVE_AS_UTF8}`;
    return [problem('input', message, { severity: 'warning', ...place })];
  }
  return [];
}

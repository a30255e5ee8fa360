import { tokenize, type Token } from '../../shared/c/lexer';
import type { Place } from '../../shared/problem';
import { positionAt } from '../../shared/text/position';
import type { SourceFile } from './includes';

export const placeOfToken = ({ path, text }: SourceFile, token: Token): Required<Place> => {
  const { line, column } = positionAt(text, token.start);
  return { file: path, line, column, endColumn: column + [...token.text].length };
};

/** Where a function is first called. Failing that, where its name first stands. */
export function findUse(files: readonly SourceFile[], name: string): Place | undefined {
  let mention: Place | undefined;
  for (const file of files.filter(({ text }) => text.includes(name))) {
    let depth = 0;
    for (const token of tokenize(file.text, { splitDirectives: true })) {
      if (token.text === '{') depth++;
      if (token.text === '}') depth--;
      if (token.text !== name) continue;
      if (depth > 0) return placeOfToken(file, token);
      mention ??= placeOfToken(file, token);
    }
  }
  return mention;
}

import type { TextEdit } from '../problem';
import { offsetAt } from './position';

/** The edits are of this one text, and none overlaps another. */
export function applyTextEdits(source: string, edits: readonly TextEdit[]): string {
  // Last first, so that no edit moves the place of the next.
  const sorted = [...edits].sort((a, b) => b.line - a.line || b.column - a.column);
  return sorted.reduce((all, { line, column, endColumn, text }) => {
    const end = offsetAt(all, { line, column: endColumn });
    return all.slice(0, offsetAt(all, { line, column })) + text + all.slice(end);
  }, source);
}

import type { Fix, TextEdit } from '../../shared/problem';
import { offsetAt } from '../../shared/text/position';
import { editDocument, getDocument, openDocument } from '../documents/store';
import { contributions } from '../workbench/registry';

function applyTextEdit(source: string, { line, column, endColumn, text }: TextEdit): string {
  const start = offsetAt(source, { line, column });
  return (
    source.slice(0, start) + text + source.slice(offsetAt(source, { line, column: endColumn }))
  );
}

export async function applyFix(fix: Fix): Promise<void> {
  for (const fixJob of contributions('fixJob')) if (fix.job) fixJob(fix.job);
  // Last first, so that no edit moves the place of the next.
  const edits = [...(fix.text ?? [])].sort((a, b) => b.line - a.line || b.column - a.column);
  for (const file of new Set(edits.map((edit) => edit.file))) {
    await openDocument(file);
    const own = edits.filter((edit) => edit.file === file);
    editDocument(file, own.reduce(applyTextEdit, getDocument(file)!.text));
  }
}

import type { Fix } from '../../shared/problem';
import { applyTextEdits } from '../../shared/text/edits';
import { editDocument, getDocument, openDocument } from '../documents/store';
import { contributions } from '../workbench/registry';

export async function applyFix(fix: Fix): Promise<void> {
  for (const fixJob of contributions('fixJob')) if (fix.job) fixJob(fix.job);
  const edits = fix.text ?? [];
  for (const file of new Set(edits.map((edit) => edit.file))) {
    await openDocument(file);
    const own = edits.filter((edit) => edit.file === file);
    editDocument(file, applyTextEdits(getDocument(file)!.text, own));
  }
}

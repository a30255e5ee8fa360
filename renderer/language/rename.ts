import type { Renaming } from '../../shared/language/navigation';
import { fail } from '../../shared/problem';
import { addTab, getDocument, isDirty, updateDocument, useDocuments } from '../documents/store';
import { SOURCE_LANGUAGES } from '../editor/languages';
import { modelOf, rangeOf } from '../editor/models';
import { languages, Range } from '../editor/monaco';
import { editedSince } from '../job/edited';
import { useJob } from '../job/store';
import { jobRequest } from '../tasks/request';
import { attempt, notify } from '../workbench/notices';
import { askAt, locationsOf, whyUnanswered } from './ask';

/** One step of Undo in each file. `texts` are those that the edits were made for. */
async function apply({ edits, job, notes }: Renaming, texts: Record<string, string> | undefined) {
  const { jobPath } = useJob.getState();
  const locations = await locationsOf(edits);
  if (locations.length < edits.length || editedSince(texts, useDocuments.getState())) {
    fail('input', 'Nothing was renamed, since a file changed meanwhile. Try again.');
  }
  for (const file of new Set(edits.map((edit) => edit.file))) {
    const own = edits.flatMap(({ file: path, text }, i) =>
      path === file ? { range: locations[i]!.range, text } : [],
    );
    addTab(file);
    const model = modelOf(file)!;
    model.pushStackElement();
    model.pushEditOperations(null, own, () => null);
    model.pushStackElement();
  }
  const before = getDocument(jobPath ?? '');
  // What was inferred can be inferred again, so it is not unsaved work.
  const isInferred = before && !before.onDisk && !isDirty(before);
  if (job && before)
    updateDocument(before.path, { text: job, ...(isInferred && { savedText: job }) });
  for (const note of notes) notify(note);
}

export function registerRename(): void {
  languages.registerRenameProvider(SOURCE_LANGUAGES, {
    async resolveRenameLocation(model, position, token) {
      const report = await askAt(model, position, token, { question: 'rename' });
      const range = report.place ? rangeOf(model, report.place) : Range.fromPositions(position);
      return { range, text: report.name ?? '', rejectReason: whyUnanswered(report) };
    },
    async provideRenameEdits(model, position, newName, token) {
      await attempt(async () => {
        const { texts } = jobRequest();
        const report = await askAt(model, position, token, {
          question: 'rename',
          newName: newName.trim(),
        });
        const why = whyUnanswered(report);
        if (why) fail('input', why);
        if (report.renaming) await apply(report.renaming, texts);
      });
      // Monaco would not give the other files tabs, nor show why it refused.
      return { edits: [] };
    },
  });
}

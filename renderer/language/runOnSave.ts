import { isDirty, useDocuments } from '../documents/store';
import { startRun } from '../run/store';
import { useTurn } from '../tasks/turns';
import { attempt } from '../workbench/notices';
import { createPersisted } from '../workbench/persist';
import { LANGUAGE } from '../workbench/slices';

export const useRunOnSave = createPersisted(LANGUAGE, { runOnSave: false });

export const toggleRunOnSave = (): void =>
  useRunOnSave.setState(({ runOnSave }) => ({ runOnSave: !runOnSave }));

/** One save may write a source and then its job. */
const SETTLE_MS = 100;

export function followSaves(): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  // A save during a run is owed one of its own.
  const runWhenFree = () => {
    if (useTurn.getState().running) timer = setTimeout(runWhenFree, SETTLE_MS);
    else void attempt(startRun);
  };
  useDocuments.subscribe(({ documents }, before) => {
    if (!useRunOnSave.getState().runOnSave) return;
    const saved = Object.values(documents).some(({ path, text, savedText, onDisk }) => {
      const was = before.documents[path];
      return was && onDisk && isDirty(was) && was.text === text && savedText === text;
    });
    if (!saved) return;
    clearTimeout(timer);
    timer = setTimeout(runWhenFree, SETTLE_MS);
  });
}

import { startRun } from '../run/store';
import { useTurn } from '../tasks/turns';
import { attempt } from '../workbench/notices';
import { createPersisted } from '../workbench/persist';
import { LANGUAGE } from '../workbench/slices';
import { useSaves } from '../workspace/save';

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
  useSaves.subscribe(() => {
    if (!useRunOnSave.getState().runOnSave) return;
    clearTimeout(timer);
    timer = setTimeout(runWhenFree, SETTLE_MS);
  });
}

import type { Entry } from '../../shared/ipc/files';
import { createPersisted } from '../workbench/persist';
import { RECENT } from '../workbench/slices';

const MAX_RECENT = 15;

/** Latest first. */
export const useRecent = createPersisted(RECENT, { entries: [] as readonly Entry[] });

export function forgetRecent(path: string): void {
  useRecent.setState(({ entries }) => ({ entries: entries.filter((e) => e.path !== path) }));
}

export function noteRecent(entry: Entry): void {
  const others = useRecent.getState().entries.filter(({ path }) => path !== entry.path);
  useRecent.setState({ entries: [entry, ...others].slice(0, MAX_RECENT) });
}

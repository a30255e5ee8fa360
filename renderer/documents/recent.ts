import { create } from 'zustand';
import type { Entry } from '../../shared/ipc/files';
import { persistStore } from '../workbench/persist';
import { RECENT } from '../workbench/slices';

const MAX_RECENT = 15;

/** Latest first. */
export const useRecent = create(() => ({ entries: [] as readonly Entry[] }));
persistStore(useRecent, RECENT);

export function forgetRecent(path: string): void {
  useRecent.setState(({ entries }) => ({ entries: entries.filter((e) => e.path !== path) }));
}

export function noteRecent(entry: Entry): void {
  const others = useRecent.getState().entries.filter(({ path }) => path !== entry.path);
  useRecent.setState({ entries: [entry, ...others].slice(0, MAX_RECENT) });
}

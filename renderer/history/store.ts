import { create } from 'zustand';
import type { History } from '../../shared/history/model';
import type { BuiltAspect } from '../../shared/history/versions';
import { problemsOf } from '../../shared/problem';
import { call } from '../ipc';
import { useJob } from '../job/store';
import { useTurn } from '../tasks/turns';
import { showPanel } from '../workbench/layout';

interface HistoryState {
  readonly jobPath?: string;
  readonly history?: History;
  /** With none, the newest entry is shown. */
  readonly selected?: number;
  /** What is shown of it. */
  readonly view: 'source' | BuiltAspect | 'trend';
}

export const useHistory = create<HistoryState>(() => ({ view: 'source' }));

export const selectedEntry = ({ history, selected } = useHistory.getState()) =>
  history?.entries.find(({ id }) => id === selected) ?? history?.entries[0];

let lastRequest = 0;

export async function refreshHistory(): Promise<void> {
  const { jobPath } = useJob.getState();
  const request = ++lastRequest;
  if (jobPath !== useHistory.getState().jobPath)
    useHistory.setState({ jobPath, history: undefined, selected: undefined });
  if (!jobPath) return;
  const history = await call('history.list', { file: jobPath }).catch((error): History => ({
    entries: [],
    problems: problemsOf(error),
  }));
  if (request !== lastRequest) return;
  const grown =
    (history.entries[0]?.id ?? 0) > (useHistory.getState().history?.entries[0]?.id ?? 0);
  useHistory.setState({ history, ...(grown && { selected: undefined }) });
}

/** Keeps the list fresh while something shows it. Gives the function that stops. */
export function followHistory(): () => void {
  const refresh = () => void refreshHistory();
  const stops = [
    useJob.subscribe((now, before) => now.jobPath !== before.jobPath && refresh()),
    useTurn.subscribe((now, before) => before.running && !now.running && refresh()),
  ];
  // `clwb` may have added to it meanwhile.
  window.addEventListener('focus', refresh);
  refresh();
  return () => {
    for (const stop of stops) stop();
    window.removeEventListener('focus', refresh);
  };
}

export function showEntry(selected: number): void {
  useHistory.setState({ selected, view: 'source' });
  showPanel('history');
}

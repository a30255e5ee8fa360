import { create } from 'zustand';
import { openPage } from '../documents/pages';

export const ERRORS_PAGE = 'errors';

interface ReferenceState {
  readonly search: string;
  /** The entry to show, if the search finds it. */
  readonly code?: number;
  /** The function that returned that code, when a problem led here. */
  readonly call?: string;
  /** Counts the openings, each of which puts the cursor in the search field. */
  readonly opened: number;
}

export const useReference = create<ReferenceState>(() => ({ search: '', opened: 0 }));

export function openReference(entry?: Omit<ReferenceState, 'opened'>): void {
  useReference.setState(({ opened }) => ({ ...entry, opened: opened + 1 }));
  openPage(ERRORS_PAGE);
}

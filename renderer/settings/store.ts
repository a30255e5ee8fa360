import { create } from 'zustand';
import { containsText } from '../../shared/device/predicates';
import { openPage } from '../documents/pages';

export const SETTINGS_PAGE = 'settings';
export const SHORTCUTS = 'Keyboard shortcuts';

interface SettingsPageState {
  readonly search: string;
  readonly onlyChanged: boolean;
  /** Counts the openings, each of which puts the cursor in the search field. */
  readonly opened: number;
}

export const useSettingsPage = create<SettingsPageState>(() => ({
  search: '',
  onlyChanged: false,
  opened: 0,
}));

export function openSettings(search = ''): void {
  useSettingsPage.setState(({ opened }) => ({ search, onlyChanged: false, opened: opened + 1 }));
  openPage(SETTINGS_PAGE);
}

/** Whether each word of `search` is in one of the texts. */
export const matches = (search: string, ...texts: (string | undefined)[]): boolean =>
  search.split(/\s+/).every((word) => containsText(texts.join(' '), word));

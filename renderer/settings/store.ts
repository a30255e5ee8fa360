import { create } from 'zustand';
import { containsText } from '../../shared/device/predicates';
import { openPage } from '../documents/pages';

export const SETTINGS_PAGE = 'settings';
export const SHORTCUTS = 'Keyboard shortcuts';

interface SettingsPageState {
  readonly search: string;
  readonly onlyChanged: boolean;
  /** The latest opening, which puts the cursor in the search field. */
  readonly opening?: { readonly section?: string };
}

export const useSettingsPage = create<SettingsPageState>(() => ({
  search: '',
  onlyChanged: false,
}));

export function openSettings(section?: string): void {
  useSettingsPage.setState({ search: '', onlyChanged: false, opening: { section } });
  openPage(SETTINGS_PAGE);
}

/** Whether each word of `search` is in one of the texts. */
export const matches = (search: string, ...texts: (string | undefined)[]): boolean =>
  search.split(/\s+/).every((word) => containsText(texts.join(' '), word));

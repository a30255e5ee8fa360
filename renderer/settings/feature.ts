import { Settings } from 'lucide-react';
import type { Feature } from '../feature';
import { SettingsPage } from './SettingsPage';
import { openSettings, SETTINGS_PAGE, SHORTCUTS } from './store';

export const feature: Feature = {
  order: 91,
  pages: [{ id: SETTINGS_PAGE, title: 'Settings', icon: Settings, component: SettingsPage }],
  commands: [
    { id: 'settings.show', title: 'Settings', key: 'Mod+,', menu: 'File', run: openSettings },
    {
      id: 'settings.shortcuts',
      title: 'Keyboard Shortcuts',
      menu: 'Help',
      section: 89,
      run: () => openSettings(`${SHORTCUTS} `),
    },
  ],
};

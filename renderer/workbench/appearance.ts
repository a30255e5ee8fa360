import { APPEARANCE, ZOOM_STEPS, type Appearance } from '../../shared/ipc/window';
import type { SettingGroup } from '../feature';
import { useLayout } from './layout';
import { createPersisted } from './persist';
import { listSetting, tickSetting } from './settings';

export const useAppearance = createPersisted<Appearance>(APPEARANCE, { theme: 'system', zoom: 0 });

const { least, most } = ZOOM_STEPS;
const steps = Array.from({ length: most - least + 1 }, (_, i) => least + i);

export const APPEARANCE_SETTINGS: SettingGroup = {
  title: 'Appearance',
  settings: [
    listSetting(useAppearance, 'theme', {
      title: 'Theme',
      about: "The window's colours. System follows your desktop.",
      options: [
        ['system', 'System'],
        ['light', 'Light'],
        ['dark', 'Dark'],
      ],
    }),
    listSetting(useAppearance, 'zoom', {
      title: 'Zoom',
      about: 'The size of everything in the window.',
      // A step is half of one of Chromium's levels of 20%.
      options: steps.map((step) => [step, `${Math.round(100 * 1.2 ** (step / 2))}%`]),
    }),
    tickSetting(useLayout, 'followsTasks', {
      title: 'Tasks bring up their layout',
      about: 'Run, Debug, Bench and the others each switch to the layout that suits them.',
    }),
  ],
};

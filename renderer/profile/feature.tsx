import { Columns2, Flame } from 'lucide-react';
import type { Feature } from '../feature';
import { STARTS_TASK, toolbarButton } from '../tasks/TaskButton';
import { showInspector } from '../workbench/layout';
import { ProfileView } from './ProfileView';
import {
  canCompare,
  PROFILE_VIEW,
  savePage,
  showVersions,
  startProfile,
  useProfiles,
  VERSIONS_PAGE,
} from './store';
import { VersionsPage } from './VersionsPage';

export const feature: Feature = {
  order: 43,
  toolbar: toolbarButton('profile.start', Flame, 'Profile'),
  inspector: { id: PROFILE_VIEW, title: 'Profile', component: ProfileView, wide: true },
  pages: [{ id: VERSIONS_PAGE, title: 'Two Profiles', icon: Columns2, component: VersionsPage }],
  commands: [
    { id: 'profile.start', title: 'Profile', key: 'Shift+F6', ...STARTS_TASK, run: startProfile },
    {
      id: 'profile.save',
      title: 'Save the Profile as a Page…',
      menu: 'Run',
      enabled: () => useProfiles.getState().versions.length > 0,
      run: () => savePage(),
    },
    {
      id: 'profile.show',
      title: 'Show the Profile',
      menu: 'View',
      section: 10,
      run: () => showInspector(PROFILE_VIEW),
    },
    {
      id: 'profile.versions',
      title: 'Two Profiles Side by Side',
      menu: 'View',
      section: 10,
      enabled: () => canCompare(),
      run: showVersions,
    },
  ],
};

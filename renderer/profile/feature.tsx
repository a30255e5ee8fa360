import { Columns2 } from 'lucide-react';
import type { Feature } from '../feature';
import { STARTS_TASK } from '../tasks/TaskButton';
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
  panels: [
    { id: PROFILE_VIEW, title: 'Profile', docks: { measure: 'side' }, component: ProfileView },
  ],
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
      id: 'profile.versions',
      title: 'Two Profiles Side by Side',
      menu: 'View',
      section: 10,
      enabled: () => canCompare(),
      run: showVersions,
    },
  ],
};

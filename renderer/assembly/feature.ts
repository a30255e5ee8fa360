import type { Feature } from '../feature';
import { activeJob } from '../job/active';
import { AssemblyPanel } from './AssemblyPanel';
import { registerListingLanguage } from './ListingView';
import { saveBinary } from './store';

export const feature: Feature = {
  order: 75,
  panels: [
    {
      id: 'assembly',
      title: 'Assembly',
      docks: { write: 'right', measure: 'side' },
      component: AssemblyPanel,
    },
  ],
  commands: [
    {
      id: 'assembly.save',
      title: 'Save Binary…',
      menu: 'Run',
      enabled: () => !!activeJob(),
      run: saveBinary,
    },
  ],
  start: registerListingLanguage,
};

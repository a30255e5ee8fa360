import type { Feature } from '../feature';
import { activeJob } from '../job/active';
import { showInspector } from '../workbench/layout';
import { AssemblyBeside, AssemblyPanel } from './AssemblyPanel';
import { registerListingLanguage } from './ListingView';
import { saveBinary } from './store';

export const feature: Feature = {
  order: 75,
  panels: [{ id: 'assembly', title: 'Assembly', group: 'right', component: AssemblyPanel }],
  inspector: { id: 'assembly', title: 'Assembly', component: AssemblyBeside, wide: true },
  commands: [
    {
      id: 'assembly.beside',
      title: 'Show Assembly Beside the Source',
      menu: 'View',
      section: 2,
      run: () => showInspector('assembly'),
    },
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

import { House } from 'lucide-react';
import { showsPage } from '../documents/pages';
import type { Feature } from '../feature';
import { closeWhenFileOpens, WELCOME_PAGE } from './page';
import { Welcome } from './Welcome';

export const feature: Feature = {
  order: 2,
  pages: [{ id: WELCOME_PAGE, title: 'Welcome', icon: House, component: Welcome }],
  emptyEditor: Welcome,
  commands: [{ ...showsPage(WELCOME_PAGE), title: 'Welcome', menu: 'Help' }],
  start: closeWhenFileOpens,
};

import { BookOpen } from 'lucide-react';
import type { Feature } from '../feature';
import { ErrorsPage } from './ErrorsPage';
import { ERRORS_PAGE, openReference } from './store';

export const feature: Feature = {
  order: 90,
  pages: [{ id: ERRORS_PAGE, title: 'OpenCL Errors', icon: BookOpen, component: ErrorsPage }],
  commands: [
    {
      id: 'errors.show',
      title: 'OpenCL Error Reference',
      menu: 'Help',
      run: () => openReference(),
    },
  ],
};

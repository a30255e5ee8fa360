import { Gauge } from 'lucide-react';
import { showsPage } from '../documents/pages';
import type { Feature } from '../feature';
import { PeaksPage } from './PeaksPage';
import { followKernels, PEAKS_PAGE } from './store';

export const feature: Feature = {
  order: 36,
  pages: [{ id: PEAKS_PAGE, title: 'Peaks', icon: Gauge, component: PeaksPage }],
  commands: [{ ...showsPage(PEAKS_PAGE), title: 'Peaks and Roofline', menu: 'View', section: 10 }],
  start: followKernels,
};

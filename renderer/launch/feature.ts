import type { Feature } from '../feature';
import { followJob } from './document';
import { LaunchPanel } from './LaunchPanel';

export const feature: Feature = {
  order: 40,
  inspector: { id: 'launch', title: 'Launch', component: LaunchPanel },
  start: followJob,
};

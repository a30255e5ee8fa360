import type { Feature } from '../feature';
import { followActiveDocument } from './active';
import { followDataFiles } from './data-files';

export const feature: Feature = {
  order: 15,
  start() {
    followActiveDocument();
    followDataFiles();
  },
};

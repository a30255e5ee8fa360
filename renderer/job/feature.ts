import type { Feature } from '../feature';
import { followActiveDocument } from './active';
import { BuildStatus } from './BuildStatus';
import { reflectOnChange } from '../tasks/build';

export const feature: Feature = {
  order: 15,
  status: BuildStatus,
  start() {
    followActiveDocument();
    reflectOnChange();
  },
};

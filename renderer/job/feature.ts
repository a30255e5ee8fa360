import type { Feature } from '../feature';
import { followActiveDocument } from './active';
import { BuildStatus } from './BuildStatus';

export const feature: Feature = {
  order: 15,
  status: BuildStatus,
  start: followActiveDocument,
};

import type { Feature } from '../feature';
import { followActiveDocument } from './active';

export const feature: Feature = { order: 15, start: followActiveDocument };

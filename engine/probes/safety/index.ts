import type { DeviceDescription } from '../../../shared/device/model';
import type { Probe } from '../probe';
import type { Subject } from '../subject';
import { barrierProbe } from './barriers';
import { boundsProbe } from './bounds';
import { imageProbe } from './images';
import { loopProbe } from './loops';

/** llvmpipe ends a work-item's loops at this many passes in all, with no word. */
export const loopLimitOf = ({ name }: DeviceDescription): number | undefined =>
  name.startsWith('llvmpipe') ? 65_535 : undefined;

/** The probes with which no kernel crashes or hangs its device. They go before a task's own. */
export const safetyProbes = (subject: Subject, device: DeviceDescription): Probe[] => [
  loopProbe(subject, { cutsLoops: !!loopLimitOf(device) }),
  boundsProbe(subject),
  imageProbe(subject),
  barrierProbe(subject),
];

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

/** Oclgrind gives a kernel up at an instruction that it lacks, and returns no error. */
const ROLL_CALL: Probe = {
  finish: () => 'atomic_inc((volatile __global uint *)(clwb->launch + CLWB_FINISHED));',
};

/** The probes with which no kernel crashes or hangs its device. They go before a task's own. */
export const safetyProbes = (subject: Subject, device: DeviceDescription): Probe[] => [
  loopProbe(subject, { cutsLoops: !!loopLimitOf(device) }),
  boundsProbe(subject),
  imageProbe(subject),
  barrierProbe(subject),
  ...(device.simulator ? [ROLL_CALL] : []),
];

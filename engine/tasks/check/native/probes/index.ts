import type { CheckRequest } from '../../../../../shared/check/model';
import type { DeviceDescription } from '../../../../../shared/device/model';
import { safetyProbes } from '../../../../probes/safety';
import type { Subject } from '../../../../probes/subject';
import { arithmeticProbe } from './arithmetic';
import { memoryProbe } from './memory';
import { variableProbe } from './variables';

export const wantedBy = (only: CheckRequest['only']) => ({
  races: only?.includes('races') ?? true,
  unset: only?.includes('uninitialized') ?? true,
  arithmetic: only?.includes('arithmetic') ?? true,
});

/** The probes of one check. */
export function checkProbes(
  subject: Subject,
  device: DeviceDescription,
  only?: CheckRequest['only'],
) {
  const wanted = wantedBy(only);
  const memory = wanted.races || wanted.unset ? memoryProbe(subject, device, wanted) : undefined;
  const arithmetic = wanted.arithmetic ? arithmeticProbe(subject) : undefined;
  const own = [memory, wanted.unset ? variableProbe(subject) : undefined, arithmetic];
  const probes = [...safetyProbes(subject, device), ...own.flatMap((probe) => probe ?? [])];
  return { probes, memory, arithmetic };
}

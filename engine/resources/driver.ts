import type { DeviceDescription } from '../../shared/device/model';
import { unqualified, type KernelInfo } from '../../shared/kernel';
import type { Resources } from '../../shared/resources/model';
import type { BuildSummary } from '../../shared/task';
import { readEntries } from '../logs/ptxas';
import { ownLocalMemory } from '../rules/allowances';
import { describeResources } from './describe';
import type { LaunchShape } from './launch';

const UNTOLD =
  'This driver does not tell registers or spills. A target, such as gfx1030, gives an estimate.';

/** Of each kernel, by name. Only a build with `RESOURCE_LOG` has registers in its log. */
export function driverResources(
  { log, kernels }: Pick<BuildSummary, 'log' | 'kernels'>,
  device: DeviceDescription,
  launchOf: (kernel: KernelInfo) => LaunchShape,
): Record<string, Resources> {
  const entries = readEntries(log);
  const described = kernels.map((kernel) => {
    // Two programs may each have a kernel of this name. Their logs come in their order.
    const at = entries.findIndex(({ name }) => name === unqualified(kernel.name));
    const [entry] = at < 0 ? [] : entries.splice(at, 1);
    const figures = {
      basis: 'driver' as const,
      gpu: entry?.gpu,
      registers: entry?.registers,
      spillBytes: entry?.spillStores,
      localBytes: entry ? entry.localBytes : ownLocalMemory({ device, kernel }),
      notes: !entry && device.types.includes('gpu') && !device.simulator ? [UNTOLD] : [],
    };
    return [kernel.name, describeResources(kernel, figures, launchOf(kernel))] as const;
  });
  return Object.fromEntries(described);
}

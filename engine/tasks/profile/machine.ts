import type { DeviceDescription } from '../../../shared/device/model';
import type { Figures } from '../../../shared/peaks/model';
import { roofsOf } from '../../../shared/peaks/roofline';
import type { ModelName } from '../../../shared/profile/model';
import { findGpu } from '../../../shared/resources/gpus';
import type { Resources } from '../../../shared/resources/model';
import { occupancyOf, type Occupancy } from '../../../shared/resources/occupancy';
import { HARDWARE, modelOf, type Hardware } from '../../counting/hardware';
import type { KernelFacts } from './facts';

/** A model, with what is known of the device in place of its defaults. */
export interface Machine extends Hardware {
  readonly name: ModelName;
  readonly units: number;
  readonly cycleNs: number;
  /** The device is not the model's, so its times say nothing of the model's. */
  readonly standsIn: boolean;
  /** Its bandwidth is the device's measured peak. */
  readonly hasPeaks: boolean;
}

export function machineFor(
  device: DeviceDescription,
  peaks: Figures | undefined,
  name: ModelName = modelOf(device) ?? 'nvidia',
): Machine {
  const row = HARDWARE[name];
  const standsIn = name !== modelOf(device);
  const units = standsIn ? row.reference.units : device.computeUnits;
  const cycleNs = 1000 / ((!standsIn && device.clockMHz) || row.reference.clockMHz);
  const roofs = !standsIn && peaks && roofsOf(peaks, 'fp32');
  const machine = { ...row, name, units, cycleNs, standsIn, hasPeaks: !!roofs };
  if (!roofs) return machine;
  const inCycle = (perSecond: number) => (perSecond * cycleNs) / 1e9 / units;
  return {
    ...machine,
    memoryBytes: inCycle(roofs.bytesPerSecond),
    fp32Lanes: inCycle(roofs.flopsPerSecond) / 2,
    fp64Cost: peaks.fp64 ? Math.max(1, roofs.flopsPerSecond / peaks.fp64.value) : row.fp64Cost,
    launchNs: (peaks.emptyKernel ?? peaks.roundTrip)?.value ?? row.launchNs,
  };
}

/** Registers count only where the device is the model's, and its driver tells them. */
export function occupancyOn(
  machine: Machine,
  { items, localMemory }: KernelFacts,
  resources: Resources | undefined,
): Occupancy | undefined {
  const { gpu: name = machine.gpu, registers } = (!machine.standsIn && resources) || {};
  const gpu = findGpu(name ?? '') ?? findGpu(machine.gpu ?? '');
  return (
    gpu && occupancyOf(gpu, { registers, localBytes: localMemory, lanes: machine.lanes }, items)
  );
}

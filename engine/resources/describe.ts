import type { KernelInfo } from '../../shared/kernel';
import { findGpu } from '../../shared/resources/gpus';
import type { Resources } from '../../shared/resources/model';
import { occupancyBySize, occupancyOf, type Use } from '../../shared/resources/occupancy';
import { volumeOf } from '../../shared/sizes';
import type { LaunchShape } from './launch';

const ASSUMED_GROUP_SIZE = 256;

/** What a compiler says of one kernel. Its local memory is that of its own variables. */
export interface Figures extends Use, Pick<Resources, 'basis' | 'compiler' | 'gpu'> {
  readonly spillBytes?: number;
  /** Where the code was compiled for no more than this. */
  readonly maxGroupSize?: number;
  readonly notes?: readonly string[];
}

/** Adds the launch and the model of the hardware to a compiler's figures. */
export function describeResources(
  kernel: KernelInfo,
  figures: Figures,
  launch: LaunchShape,
): Resources {
  const { registers = null, spillBytes = null, basis, compiler, scalarRegisters } = figures;
  const notes = [...(figures.notes ?? [])];
  if (!launch.localArgBytes && kernel.args.some(({ kind }) => kind === 'local'))
    notes.push('Its __local arguments are left out, since no launch in a job gives their sizes.');
  const localBytes = figures.localBytes + (launch.localArgBytes ?? 0);
  const known = { registers, spillBytes, localBytes, occupancy: null, basis, compiler };
  const listed = findGpu(figures.gpu ?? '');
  if (figures.gpu && !listed)
    notes.push(`There is no occupancy, since the limits of ${figures.gpu} are not known.`);
  if (!listed || registers === null) return { ...known, gpu: figures.gpu, notes };

  const required = kernel.requiredWorkGroupSize && volumeOf(kernel.requiredWorkGroupSize);
  const gpu = {
    ...listed,
    maxGroupSize: (!required && figures.maxGroupSize) || listed.maxGroupSize,
  };
  const given = required ?? launch.groupSize;
  if (!given)
    notes.push(`A work-group of ${ASSUMED_GROUP_SIZE} is assumed, since no size is given.`);
  else if (given > gpu.maxGroupSize && given <= listed.maxGroupSize)
    notes.push(`A work-group of over ${gpu.maxGroupSize} takes reqd_work_group_size on this GPU.`);
  const use = { ...figures, localBytes };
  const own = occupancyOf(gpu, use, given ?? ASSUMED_GROUP_SIZE);
  const others = occupancyBySize(gpu, use).filter(({ groupSize }) => groupSize !== own.groupSize);
  const bySize = [...others, own].sort((a, b) => a.groupSize - b.groupSize);
  const lanes = figures.lanes ?? gpu.lanes;
  return { ...known, ...own, gpu: figures.gpu, lanes, scalarRegisters, bySize, notes };
}

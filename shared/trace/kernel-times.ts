import type { Trace } from './model';

export interface KernelTime {
  readonly launches: number;
  readonly totalNs: number;
}

/** How long each kernel of a run took on the device. */
export function kernelTimes({ commands, command, start, end }: Trace): Map<string, KernelTime> {
  const [counts, sums] = [new Float64Array(commands.length), new Float64Array(commands.length)];
  command.forEach((index, event) => {
    counts[index]! += 1;
    sums[index]! += end[event]! - start[event]!;
  });
  const times = new Map<string, KernelTime>();
  commands.forEach(({ type, label }, i) => {
    if (!counts[i] || !/^CL_COMMAND_(?:NDRANGE_KERNEL|TASK)$/.test(type)) return;
    const { launches = 0, totalNs = 0 } = times.get(label) ?? {};
    times.set(label, { launches: launches + counts[i], totalNs: totalNs + sums[i]! });
  });
  return times;
}

import type { Buffer } from '../../../../native-bridge';
import { formatBytes } from '../../../../shared/format';
import type { ProbedLaunch, ProbeLauncher, Provision } from '../../../probes/worker/launcher';
import type { Execution } from '../../../worker/execution';
import { totalBytes, type Slot } from '../../../worker/job/buffer';
import { transferTargets } from './rewrite';
import { SHADOW, type ShadowPlan, type Use } from '../shadow';

const CELL_BYTES = 8;

type RegionWords = { shadow: number; cells: number; marks?: number };

/** Regions that share cells, since they are the same memory. */
interface Shadowed {
  readonly name: string;
  readonly bytes: number;
  readonly local: boolean;
  /** A sub-buffer begins some bytes into it. */
  readonly members: { readonly place: number; readonly use: Use; readonly start: number }[];
}

const cellsOf = ({ bytes, members }: Shadowed) =>
  Math.ceil(bytes / members[0]!.use.grain) * (members.some(({ use }) => use.reads) ? 3 : 1);

/** Gives each launch the memory in which its probes remember accesses. */
export class Shadows {
  readonly leftOut = new Set<string>();
  /** The buffers that some launch may have written. */
  readonly outputs = new Set<string>();
  /** Where the marks of each buffer that starts unwritten are. */
  private readonly marked = new Map<unknown, number>();
  private readonly marks: Buffer;
  private room: number;

  constructor(
    private readonly execution: Execution,
    launcher: ProbeLauncher,
    private readonly plan: ShadowPlan,
  ) {
    const { slots } = execution.buffers;
    const { globalMemory, maxAllocation } = execution.built.runtime.device;
    this.room = Math.min(maxAllocation, 0.8 * (globalMemory - totalBytes(slots)));
    const filled = transferTargets(execution.request.job.steps);
    const isEmpty = ({ name, spec, image }: Slot) =>
      !image && !filled.has(name) && (!spec.init || spec.upload === false);
    const startsEmpty = (slot: Slot) =>
      plan.unset &&
      !slot.view &&
      slots.every((part) => this.execution.buffers.wholeOf(part) !== slot || isEmpty(part));
    let bytes = 0;
    for (const { name, memory, byteLength } of slots.filter(startsEmpty)) {
      if (bytes + byteLength > this.room / 2) {
        this.leftOut.add(
          `Reads of what nothing wrote were not looked for in ${name}: the device has no room for it.`,
        );
        continue;
      }
      this.marked.set(memory, bytes);
      bytes += 16 * Math.ceil(byteLength / 16);
    }
    this.room -= bytes;
    this.marks = launcher.allocate(bytes);
  }

  provide(launch: ProbedLaunch): Provision {
    const regions = launch.plan.regions.map((region): RegionWords => {
      const slot = launch.args.slots[region.argument ?? -1];
      const [marks, start] = [
        slot && this.marked.get(this.execution.buffers.wholeOf(slot).memory),
        slot?.view?.offset ?? 0,
      ];
      return marks === undefined
        ? { shadow: 0, cells: 0 }
        : { shadow: SHADOW.marks, cells: 0, marks: marks + start };
    });
    const give = ({ members, local }: Shadowed, cells: number) => {
      const reads = members.some(({ use }) => use.reads) ? SHADOW.reads : 0;
      for (const { place, use, start } of members) {
        regions[place]!.shadow |= SHADOW.writes | reads | (local ? SHADOW.local : 0);
        regions[place]!.cells = cells + Math.floor(start / use.grain) * (reads ? 3 : 1);
      }
    };

    // Local memory comes first, in one stretch for each slot. Then the buffers, the smallest first.
    const all = this.shadowed(launch).sort((a, b) => cellsOf(a) - cellsOf(b));
    let slotCells = 0;
    for (const one of all.filter(({ local }) => local)) {
      if (!this.fits(one, (slotCells + cellsOf(one)) * launch.slots, launch.slots)) continue;
      give(one, slotCells);
      slotCells += cellsOf(one);
    }
    let used = slotCells * launch.slots;
    for (const one of all.filter(({ local }) => !local && this.plan.races)) {
      if (!this.fits(one, used + cellsOf(one))) continue;
      give(one, used);
      used += cellsOf(one);
    }
    return {
      regions,
      words: { slot_cells: slotCells, item_mask: 2 ** Math.ceil(Math.log2(launch.items)) - 1 },
      buffers: { cells: launch.scratch('cells', used * CELL_BYTES), marks: this.marks },
    };
  }

  private fits(one: Shadowed, cells: number, copies = 1): boolean {
    if (cells * CELL_BYTES <= this.room) return true;
    const needed = formatBytes(cellsOf(one) * copies * CELL_BYTES);
    this.leftOut.add(
      `Races were not looked for in ${one.name}: that takes ${needed} more, which the device has no room for. Make the job's sizes smaller.`,
    );
    return false;
  }

  private shadowed({ plan, info, args, regionBytes }: ProbedLaunch): Shadowed[] {
    const found = new Map<unknown, Shadowed>();
    plan.regions.forEach(({ argument = -1 }, place) => {
      const [use, slot] = [this.plan.uses[info.name]![place], args.slots[argument]];
      const local = argument < 0 || info.args[argument]!.kind === 'local';
      if (!use || (!local && !slot)) return;
      if (use.writes && slot) this.outputs.add(slot.name);
      const whole = slot && this.execution.buffers.wholeOf(slot);
      let key: unknown = whole?.memory ?? place;
      if (found.has(key) && found.get(key)!.members[0]!.use.grain !== use.grain) {
        this.leftOut.add(
          `${info.name} is given ${whole!.name} twice, as different types. Races between the two were not looked for.`,
        );
        key = place;
      }
      const name = whole?.name ?? `the __local memory of ${info.name}`;
      if (!found.has(key))
        found.set(key, {
          name,
          bytes: whole?.byteLength ?? regionBytes[place]!,
          local,
          members: [],
        });
      found.get(key)!.members.push({ place, use, start: slot?.view?.offset ?? 0 });
    });
    return [...found.values()].filter(
      ({ local, members }) => local || members.some(({ use }) => use.writes),
    );
  }
}

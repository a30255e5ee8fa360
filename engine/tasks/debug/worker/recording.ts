import { HostMemory, Image, Resources, type Buffer } from '../../../../native-bridge';
import { itemText, type DebugRequest, type LaunchFacts } from '../../../../shared/debug/model';
import { formatShape } from '../../../../shared/format';
import { fail } from '../../../../shared/problem';
import { volumeOf } from '../../../../shared/sizes';
import type { LaunchNote } from '../../../findings/model';
import type { ProbedLaunch, Provision } from '../../../probes/worker/launcher';
import { readWords } from '../../../probes/worker/log';
import { createMemory } from '../../../worker/job/buffer';
import { Events } from '../record/events';
import { RunRecord, type Given } from '../record/record';
import { EVENT, HEAD, type Symbols } from '../symbols';
import type { ProbedRun } from './probed-run';

/** Each work-item of a group may add the event that says that it is cut. */
const MOST_ITEMS = 2 ** EVENT.idShift;

/** Of a launch with more work-items, the other groups are left out if nothing depends on them. */
const LARGE_LAUNCH = 2 ** 16;

/** A work-item's ids from the launch's first. */
function within(
  { global, offset = [], info }: ProbedLaunch,
  item: readonly number[] | undefined,
): number[] {
  const ids = [0, 1, 2].map((axis) =>
    item ? (item[axis] ?? offset[axis] ?? 0) - (offset[axis] ?? 0) : 0,
  );
  if (ids.every((id, axis) => id >= 0 && id < (global[axis] ?? 1))) return ids;
  const [first, last] = [0, 1].map((end) =>
    itemText(global.map((size, axis) => (offset[axis] ?? 0) + end * (size - 1))),
  );
  return fail(
    'input',
    `There is no work-item ${itemText(item!)}: ${info.name} is launched over ${formatShape(global)}, from ${first} to ${last}.`,
  );
}

/** With the first axis the fastest. */
const linear = (ids: readonly number[], sizes: readonly number[]) =>
  sizes.reduceRight((above, size, axis) => above * size + ids[axis]!, 0);

/** Records one launch. What it copies from the device belongs to `kept`. */
export class Recorder {
  made: { record: RunRecord; facts: LaunchFacts } | undefined;

  constructor(
    private readonly run: ProbedRun,
    private readonly kept: Resources,
  ) {}

  provide(
    launch: ProbedLaunch,
    symbols: Symbols,
    { item, events, whole }: Pick<DebugRequest, 'item' | 'whole'> & { events: number },
  ): Provision {
    const { execution, launcher } = this.run;
    const { runtime } = execution.built;
    const ids = within(launch, item);
    const fitting = runtime.device.maxAllocation / (4 * EVENT.words) - 2 * MOST_ITEMS;
    const room = Math.min(events, Math.floor(fitting / 2.5));
    const spare = Math.floor(room / 2);
    const bytes = 4 * (HEAD.words + EVENT.words * (2 * room + spare + MOST_ITEMS));
    // Only the head needs zeros, so a short record never touches the rest.
    const record = createMemory(runtime, bytes, execution.resources);
    launcher.queue.writeBuffer(record, new Uint32Array(HEAD.words), { blocking: true }).release();
    const { given, copyAgain } = this.givenTo(launch, symbols);
    const overlaps = given.some((one, argument) => one && one.store !== argument);
    const mayBeAlone = symbols.kernels[launch.info.name]!.independent && !overlaps && !whole;
    const alone = mayBeAlone && volumeOf(launch.global) > LARGE_LAUNCH;
    const factsOf = this.run.factsOf(launch);

    const onEnd = (note: LaunchNote) => {
      copyAgain();
      const head = readWords(launcher.queue, record, HEAD.words);
      const words = readWords(
        launcher.queue,
        record,
        HEAD.words + EVENT.words * head[HEAD.events]!,
      );
      const { global, local } = note;
      const groups = global.map((size, axis) => Math.ceil(size / local[axis]!));
      const run = {
        ...{ symbols, given, alone },
        events: new Events(words.subarray(HEAD.words), symbols.sites, volumeOf(local)),
        launch: note,
        group: linear(
          local.map((size, axis) => Math.floor(ids[axis]! / size)),
          groups,
        ),
        chosen: linear(
          local.map((size, axis) => ids[axis]! % size),
          local,
        ),
        lostAt: head[HEAD.lost] ? ~head[HEAD.lost]! >>> 0 : Infinity,
      };
      this.made = { record: new RunRecord(run), facts: factsOf(note) };
    };
    const [item_x, item_y, item_z] = ids.map((id) => id + 1);
    return {
      words: { item_x, item_y, item_z, room, spare, alone: Number(alone) },
      buffers: { record },
      onEnd,
    };
  }

  private givenTo({ info, args }: ProbedLaunch, { kernels }: Symbols) {
    const { execution, launcher } = this.run;
    // Behind an open user event, the buffers are not yet what the kernel will find.
    const canCopy = !execution.recorder.gated;
    if (canCopy) execution.queues.finish();
    const copyOf = (memory: Buffer, bytes: number) => {
      const copy = this.kept.own(HostMemory.allocate(bytes));
      launcher.queue.readBuffer(memory, copy, { blocking: true }).release();
      return copy;
    };
    const stores = args.slots.map((slot) => slot && this.run.storeOf(slot));
    const isWritable = (argument: number) => !kernels[info.name]!.readOnly.includes(argument);
    const later: (() => void)[] = [];
    const given = args.bytes().map((bytes, argument): Given | undefined => {
      const [slot, store] = [args.slots[argument], stores[argument]];
      const { name, kind } = info.args[argument]!;
      if (!slot) return kind === 'local' ? { name, bytes, store: argument, start: 0 } : undefined;
      const sharing = stores.flatMap((other, place) =>
        other?.memory === store!.memory ? place : [],
      );
      const one: Given = { name: slot.name, bytes, store: sharing[0]!, start: store!.start };
      const { memory } = slot;
      if (!canCopy || memory instanceof Image) return one;
      one.before = copyOf(memory!, bytes);
      if (sharing.some(isWritable)) later.push(() => (one.after = copyOf(memory!, bytes)));
      return one;
    });
    return { given, copyAgain: () => later.forEach((copy) => copy()) };
  }
}

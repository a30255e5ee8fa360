// Runs that ask one thing of every work-item.
import { HostMemory, Image, type Buffer } from '../../../../native-bridge';
import { WATCH_BUFFER, type LaunchFacts } from '../../../../shared/debug/model';
import { formatBytes, formatCount } from '../../../../shared/format';
import { fail } from '../../../../shared/problem';
import type { BufferInfo } from '../../../../shared/results/model';
import { coordinatesOf } from '../../../../shared/results/position';
import { volumeOf } from '../../../../shared/sizes';
import { BUILTIN_TYPES } from '../../../../shared/types/builtin';
import { isInteger } from '../../../../shared/types/scalars';
import type { LaunchNote } from '../../../findings/model';
import { workItemOf } from '../../../probes/safety/names';
import { readWords } from '../../../probes/worker/log';
import { keepResult } from '../../../worker/results';
import type { Element } from '../symbols';
import { ProbedRun, type Aim, type ProbedOutcome, type ProbedRequest } from './probed-run';

export interface Surveyed extends ProbedOutcome {
  readonly facts?: LaunchFacts;
  /** The global ids of the work-item that was looked for. */
  readonly item?: readonly number[];
  readonly values?: {
    readonly resultId: string;
    readonly buffer: BufferInfo;
    readonly missing: number;
  };
  readonly store?: Element;
  /** A step after the launch has changed the element. */
  readonly overwritten?: boolean;
}

/** With `type` it keeps every work-item's value, and without it finds the first for which that is true. */
export function surveyLaunch({
  aim,
  type: typeName,
  ...request
}: ProbedRequest & { aim: Aim; type?: string }): Surveyed {
  using run = new ProbedRun(request);
  const { queue } = run.launcher;
  const type = BUILTIN_TYPES.get(typeName ?? '');
  let found: Partial<Surveyed> | undefined;

  function keepValues({ global }: LaunchNote, values: Buffer, marks: Buffer): Surveyed['values'] {
    const [shape, length] = [[...global].reverse(), volumeOf(global)];
    const contents = HostMemory.allocate(length * type!.size);
    const reached = new Uint8Array(length);
    queue.readBuffer(values, contents, { blocking: true }).release();
    queue.readBuffer(marks, reached, { blocking: true }).release();
    const buffer = { name: WATCH_BUFFER, type: type!, shape, length, output: false };
    const resultId = keepResult([{ ...buffer, initial: contents, contents }]);
    return { resultId, buffer, missing: reached.reduce((count, mark) => count - mark, length) };
  }

  run.aimAt(aim, (launch) => {
    const { global, offset = [], scratch } = launch;
    const length = type ? volumeOf(global) : 0;
    const bytes = length * (type?.size ?? 0);
    if (bytes > run.execution.built.runtime.device.maxAllocation)
      fail(
        'input',
        `The values of ${formatCount(length)} work-items take ${formatBytes(bytes)}, which is more than a buffer of this device holds.`,
      );
    const buffers = {
      found: scratch('found', 4),
      values: scratch('values', bytes),
      marks: scratch('marks', length),
    };
    // These bits are a NaN of every size.
    if (type && !isInteger(type.scalar))
      queue.fillBuffer(buffers.values, Uint8Array.of(255)).release();
    queue.finish();
    const factsOf = run.factsOf(launch);
    const onEnd = (note: LaunchNote) => {
      const [first] = readWords(queue, buffers.found, 1);
      const ids = coordinatesOf(~first! >>> 0, [...global].reverse()).reverse();
      const item = first ? ids.map((id, axis) => id + (offset[axis] ?? 0)) : undefined;
      found = {
        facts: factsOf(note),
        item,
        values: type && keepValues(note, buffers.values, buffers.marks),
      };
      run.finished = true;
    };
    return { words: { asked: 1 }, buffers, onEnd };
  });
  const outcome = run.run();
  if (!found && outcome.abortedMs === undefined) run.miss(aim);
  return { ...outcome, ...found };
}

/** Finds the last launch that writes an element, and a work-item of it that does. */
export function findWriter({
  buffer,
  index,
  ...request
}: ProbedRequest & { buffer: string; index: number }): Surveyed {
  using run = new ProbedRun(request);
  const { queue } = run.launcher;
  const slot = run.execution.buffers.get(buffer);
  if (index >= slot.length)
    fail('input', `The last index of ${buffer} is ${formatCount(slot.length - 1)}.`);
  const { size } = slot.type;
  const offset = run.storeOf(slot).start + index * size;
  const elementOf = (memory: Buffer | Image) => {
    const bytes = new Uint8Array(size);
    if (!(memory instanceof Image) && offset + size <= memory.byteLength)
      queue.readBuffer(memory, bytes, { offset, blocking: true }).release();
    return bytes.join();
  };
  // Which memory the name stands for is known only at the end, after every swap.
  const writers = new Map<Buffer | Image, Partial<Surveyed> & { element: string }>();
  run.provide = (launch) => {
    const stores = launch.plan.regions.map(({ argument = -1 }) => {
      const given = launch.args.slots[argument];
      return given && run.storeOf(given);
    });
    const answers = launch.scratch('writers', 4 * stores.length);
    const factsOf = run.factsOf(launch);
    const onEnd = (note: LaunchNote) => {
      if (!stores.length) return;
      for (const [place, answer] of readWords(queue, answers, stores.length).entries()) {
        if (!answer) continue;
        const { memory, start } = stores[place]!;
        const store = {
          argument: launch.plan.regions[place]!.argument!,
          offset: offset - start,
          size,
        };
        writers.set(memory, {
          store,
          facts: factsOf(note),
          item: workItemOf(answer - 1, note),
          element: elementOf(memory),
        });
      }
    };
    const regions = stores.map((store, answer) => ({
      answer,
      sought: store ? Math.max(0, offset + size - store.start) : 0,
    }));
    return { words: { sought_bytes: size }, buffers: { writers: answers }, regions, onEnd };
  };
  const outcome = run.run();
  const { memory } = run.storeOf(slot);
  const { element, ...found } = writers.get(memory) ?? {};
  return {
    ...outcome,
    ...found,
    overwritten: element !== undefined && element !== elementOf(memory),
  };
}

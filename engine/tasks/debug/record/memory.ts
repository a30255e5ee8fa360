// What memory holds for one work-item at one of its stops.
//
// Between two barriers a device runs the work-items in any order. So a work-item sees its own
// writes, and the others' up to the last barrier, which is the same on every device. Only where it
// reads what another writes between the same barriers does it see the order that the device took.
import { itemText } from '../../../../shared/debug/model';
import type { Lack } from '../expression/value';
import type { AccessSite, Location } from '../symbols';
import { CELL_BYTES, countBefore, type Accesses } from './accesses';
import { lastBefore, type RunRecord } from './record';
import type { Arrival } from './timeline';

export const UNSET = 'not set';
export const UNRECORDED = 'not recorded';

const OTHER_GROUPS = 'Other work-groups write this too. What they wrote is not in the record.';

export interface Reading {
  readonly bytes: DataView | Lack;
  readonly doubt?: string;
}

/** The writes that may have set some bytes, and which of them the work-item sees. */
interface Sight {
  readonly writes: Accesses | undefined;
  /** In the writes' store. */
  readonly offset: number;
  readonly from: number;
  readonly until: number;
  sees(event: number): boolean;
  /** Some that it should see are missing from the record. */
  readonly lost?: boolean;
  readonly doubt?: string;
}

const always = () => true;

export class Memory {
  constructor(
    private readonly record: RunRecord,
    private readonly item: number,
    private readonly stop: Arrival,
  ) {}

  /** One number. */
  read(location: Location, size: number): Reading {
    const { record } = this;
    const { memory } = location;
    if (location.offset < 0 || location.offset + size > record.sizeOf(memory))
      return { bytes: 'out of bounds' };
    const { writes, offset, from, until, sees, lost, doubt } = this.sight(location, size);
    const bytes = new Uint8Array(size);
    const missing = new Set(bytes.keys());
    let last = -1;
    const near = writes?.near(offset, size) ?? [];
    for (let i = countBefore(near, until) - 1; i >= 0 && near[i]! >= from && missing.size; i--) {
      const event = near[i]!;
      if (!writes!.overlaps(event, offset, size) || !sees(event)) continue;
      last = Math.max(last, event);
      for (const index of missing) {
        const within = offset + index - record.startOf(event);
        if (within < 0 || within >= record.events.size(event)) continue;
        bytes[index] = record.events.byte(event, within);
        missing.delete(index);
      }
    }
    const { before, after } = (memory < 0 && record.givenFor(memory)) || {};
    const isOwnAndNew = last >= this.phaseStart && record.events.item(last) === this.item;
    if (lost && (after || !before) && !isOwnAndNew) return { bytes: UNRECORDED };
    if (missing.size && !before)
      return { bytes: this.startsUnset(memory) ? UNSET : UNRECORDED, doubt };
    const initial = before?.read(new Uint8Array(size), location.offset);
    for (const index of missing) bytes[index] = initial![index]!;
    const isShared = !!after && this.changedByOthers(location, initial!, writes, offset);
    return {
      bytes: new DataView(bytes.buffer),
      doubt: doubt ?? (isShared ? OTHER_GROUPS : undefined),
    };
  }

  /** The last write to any of some bytes. */
  lastWrite(location: Location, size: number): number | undefined {
    const { writes, offset, from, until, sees } = this.sight(location, Math.min(size, CELL_BYTES));
    const all = writes?.all ?? [];
    for (let i = countBefore(all, until) - 1; i >= 0 && all[i]! >= from; i--)
      if (writes!.overlaps(all[i]!, offset, size) && sees(all[i]!)) return all[i];
    return undefined;
  }

  /** Whether a memory holds nothing until the kernel writes it. */
  startsUnset(memory: number): boolean {
    const { type, space } = this.record.symbols.variables[Math.abs(memory)]!;
    return /^(?:private|local)$/.test(memory < 0 && type.kind === 'pointer' ? type.space : space);
  }

  private get phaseStart(): number {
    return this.record.phases[this.stop.phase]!;
  }

  /** The first access to some bytes between the barriers around this stop that passes a test. */
  private inPhase(
    accesses: Accesses | undefined,
    offset: number,
    size: number,
    test: (event: number) => boolean,
  ) {
    const end = this.record.phases[this.stop.phase + 1] ?? Infinity;
    const near = accesses?.near(offset, size) ?? [];
    for (let i = countBefore(near, this.phaseStart); near[i]! < end; i++)
      if (test(near[i]!) && accesses!.overlaps(near[i]!, offset, size)) return near[i];
    return undefined;
  }

  private isAtomic(event: number): boolean {
    return !!(this.record.events.site(event) as AccessSite).atomic;
  }

  private sight(location: Location, size: number): Sight {
    const { record, item, phaseStart } = this;
    const until = this.stop.event;
    if (!record.isShared(location.memory)) {
      const { writes, births } = record.own(item);
      const from = lastBefore(births.get(location.memory), until + 1) ?? 0;
      return {
        writes: writes.get(location.memory),
        offset: location.offset,
        from,
        until,
        sees: always,
      };
    }
    const { memory, offset } = record.inStore(location);
    const writes = record.writes.get(memory);
    if (record.symbols.variables[memory]?.space === 'constant')
      return { writes, offset, from: 0, until: Infinity, sees: always };

    const isOwn = (event: number) => record.events.item(event) === item;
    const rival = this.inPhase(writes, offset, size, (event) => !isOwn(event));
    const read =
      rival === undefined ? undefined : this.inPhase(record.reads.get(memory), offset, size, isOwn);
    if (read === undefined) {
      const sees = (event: number) => event < phaseStart || isOwn(event);
      return { writes, offset, from: 0, until, sees, lost: record.run.lostAt <= phaseStart };
    }
    const other = itemText(record.idOf(record.events.item(rival!)));
    const doubt = this.isAtomic(rival!)
      ? `Work-item ${other} updates this atomically, so another run may take another order.`
      : `Work-item ${other} writes this, and this one reads it, with no barrier between.`;
    return {
      writes,
      offset,
      from: 0,
      until,
      sees: always,
      lost: record.run.lostAt <= until,
      doubt,
    };
  }

  /** The launch changed some bytes of a buffer, and this group's plain writes don't explain it. */
  private changedByOthers(
    location: Location,
    initial: Uint8Array,
    writes: Accesses | undefined,
    offset: number,
  ) {
    const { launch } = this.record.run;
    if (launch.global.every((size, axis) => size <= launch.local[axis]!)) return false;
    const final = this.record
      .givenFor(location.memory)!
      .after!.read(initial.slice(), location.offset);
    if (final.every((byte, i) => byte === initial[i])) return false;
    const own = writes
      ?.near(offset, initial.length)
      .find((event) => writes.overlaps(event, offset, initial.length));
    return own === undefined || this.isAtomic(own);
  }
}

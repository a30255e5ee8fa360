import { volumeOf } from '../../../../shared/sizes';
import type { LaunchNote } from '../../../findings/model';
import { REGION } from '../../../probes/layout';
import { workItemOf } from '../../../probes/safety/names';
import { ExpressionParser } from '../expression/parse';
import type { AccessSite, Location, Symbols } from '../symbols';
import { Accesses, countBefore, type Extents } from './accesses';
import type { Events } from './events';
import { Timeline } from './timeline';

/** A copy of a buffer. */
export interface Contents {
  read(target: Uint8Array, offset: number): Uint8Array;
}

/** What a kernel's argument stands for. */
export interface Given {
  /** The job's name for a buffer or an image, and the kernel's for `__local` memory. */
  readonly name: string;
  readonly bytes: number;
  /** Arguments that lie in one buffer have the same `store`, and each its `start` in that. */
  readonly store: number;
  readonly start: number;
  /** Before the launch and, if the kernel may write it, after. */
  before?: Contents;
  after?: Contents;
}

export interface Run {
  readonly symbols: Symbols;
  readonly events: Events;
  readonly launch: LaunchNote;
  /** The work-group's number. */
  readonly group: number;
  /** The work-item that has the most room, by its number in the group. */
  readonly chosen: number;
  /** By argument. */
  readonly given: readonly (Given | undefined)[];
  /** The other work-groups did not run. */
  readonly alone: boolean;
  /** From this event on, some writes to shared memory are missing. */
  readonly lostAt: number;
}

/** What one work-item has for itself. Each map goes by a variable's id. */
interface Own {
  readonly writes: Map<number, Accesses>;
  /** The events at which a variable comes into being. */
  readonly births: Map<number, number[]>;
  /** By memory. */
  readonly placings: Map<number, number[]>;
}

function entry<Value>(map: Map<number, Value>, key: number, make: () => Value): Value {
  return map.get(key) ?? map.set(key, make()).get(key)!;
}

const newList = (): number[] => [];

export const lastBefore = (events: readonly number[] = [], event: number): number | undefined =>
  events[countBefore(events, event) - 1];

/** A work-group's run, with the indexes that questions about it need. Most are made when first used. */
export class RunRecord {
  readonly symbols: Symbols;
  readonly events: Events;
  readonly items: number;
  readonly parser: ExpressionParser;
  /** By store. An atomic function is in both. */
  readonly writes = new Map<number, Accesses>();
  readonly reads = new Map<number, Accesses>();
  /** The first event after each barrier, with 0 for the start. */
  readonly phases: number[] = [0];
  private readonly starts: Float64Array;
  private readonly extents: Extents;
  private readonly owns: Own[] = [];
  private readonly timelines: Timeline[] = [];
  private readonly newAccesses = () => new Accesses(this.extents);

  constructor(readonly run: Run) {
    const { symbols, events } = ({ symbols: this.symbols, events: this.events } = run);
    this.items = volumeOf(run.launch.local);
    this.parser = new ExpressionParser(symbols.defines);
    this.starts = new Float64Array(events.count);
    this.extents = { start: (event) => this.starts[event]!, size: (event) => events.size(event) };
    const barriers = new Uint32Array(this.items);
    for (let event = 0; event < events.count; event++) {
      const site = events.site(event);
      if (site.kind === 'meeting') this.phases[++barriers[events.item(event)]!] ??= event;
      else if ((site.kind === 'write' || site.kind === 'read') && site.space !== 'private')
        this.enterShared(event, site);
    }
  }

  /** A work-item's global ids. */
  idOf(item: number): number[] {
    return workItemOf(this.run.group * this.items + item, this.run.launch);
  }

  timeline(item: number): Timeline {
    return (this.timelines[item] ??= new Timeline(this.events, item));
  }

  /** For a kernel's parameter, or for the memory behind it. */
  givenFor(memory: number): Given | undefined {
    return this.run.given[this.symbols.variables[Math.abs(memory)]?.argument ?? -1];
  }

  isShared(memory: number): boolean {
    return memory < 0 || this.symbols.variables[memory]!.space !== 'private';
  }

  sizeOf(memory: number): number {
    return memory < 0
      ? (this.givenFor(memory)?.bytes ?? 0)
      : this.symbols.variables[memory]!.type.size;
  }

  /** The same place, under one name for all the arguments that lie in one buffer. */
  inStore(location: Location): Location {
    const given = location.memory < 0 && this.givenFor(location.memory);
    return given ? { memory: -1 - given.store, offset: given.start + location.offset } : location;
  }

  startOf(event: number): number {
    return this.starts[event]!;
  }

  /** What an access is to. Nothing where the device could not tell. */
  locationOf(event: number): Location | undefined {
    const { events } = this;
    const [id, offset] = [events.id(event), events.offset(event)];
    const variable = this.symbols.variables[id];
    if (!variable) return undefined;
    const isBehind = variable.argument !== undefined && /pointer|opaque/.test(variable.type.kind);
    return {
      memory: isBehind && (events.site(event) as AccessSite).space !== 'private' ? -id : id,
      offset,
    };
  }

  own(item: number): Own {
    return (this.owns[item] ??= this.gather(item));
  }

  /** The memory that an address lies in, or ends. Where several have, the one that was placed last. */
  placed(own: Own, event: number, address: bigint, suits: (memory: number) => boolean) {
    const found = [...own.placings].flatMap(([memory, placings]) => {
      const placing = lastBefore(placings, event);
      const base = placing !== undefined && suits(memory) && this.events.address(placing);
      const offset = base ? Number(address - base) : -1;
      const size = this.sizeOf(memory);
      return offset >= 0 && offset <= size
        ? { memory, offset, rank: offset < size ? placing! : -1 }
        : [];
    });
    return found.sort((a, b) => b.rank - a.rank)[0] as Location | undefined;
  }

  private enterShared(event: number, site: AccessSite): void {
    const location = this.locationOf(event);
    if (!location || !this.isShared(location.memory)) return;
    const { memory, offset } = this.inStore(location);
    this.starts[event] = offset;
    if (site.kind === 'write') entry(this.writes, memory, this.newAccesses).all.push(event);
    if (site.kind === 'read' || site.atomic)
      entry(this.reads, memory, this.newAccesses).all.push(event);
  }

  private gather(item: number): Own {
    const { events } = this;
    const own: Own = { writes: new Map(), births: new Map(), placings: new Map() };
    const isOwn = (memory: number) => !this.isShared(memory);
    for (const event of events.of(item)) {
      const site = events.site(event);
      if (site.kind === 'step' || site.kind === 'enter') {
        for (const id of site.declares) entry(own.births, id, newList).push(event);
      } else if (site.kind === 'placed') {
        entry(own.placings, (site.behind ? -1 : 1) * events.id(event), newList).push(event);
      } else if (site.kind === 'write' && (site.space === 'private' || site.space === 'generic')) {
        const location =
          events.id(event) === REGION.unchecked
            ? this.placed(own, event, events.address(event), isOwn)
            : this.locationOf(event);
        if (!location || !isOwn(location.memory)) continue;
        this.starts[event] = location.offset;
        entry(own.writes, location.memory, this.newAccesses).all.push(event);
      }
    }
    return own;
  }
}

import { ARGUMENT_LIMITS, type ArgumentLimits } from '../../../rules/model';
import type { Leak, SeenDevice, SeenKernel } from './model';
import type { Fields, Kind } from './records';

/** Further memory objects share a label. An application may make one for every launch. */
const MOST_LABELS = 1000;
const MOST_NAMES = 4;

interface Alive {
  readonly kind: Kind;
  readonly madeBy: string;
  readonly size: number;
  readonly label?: string;
  /** Of an event, in the timeline. */
  readonly row?: number;
}

/** The application's objects, by the ids that the library gave them. */
export class SeenObjects {
  readonly alive = new Map<number, Alive>();
  readonly kernels = new Map<number, SeenKernel>();
  readonly multiples = new Map<number, number>();
  readonly devices = new Map<number, SeenDevice>();
  readonly queues = new Map<number, { name: string; device: number }>();
  /** A name of its own for each device, since two cards may be alike. */
  readonly deviceNames = new Map<number, string>();
  /** The names of this process's devices. Each process has ids of its own for the same ones. */
  ofProcess: string[] = [];
  private labelled = 0;

  add(id: number, kind: Kind, madeBy: string, size: number, row?: number): void {
    let label: string | undefined;
    if (kind === 'memory') {
      const noun = /Image|Texture/.test(madeBy) ? 'image' : 'buffer';
      label = ++this.labelled > MOST_LABELS ? `a later ${noun}` : `${noun} ${this.labelled}`;
    }
    this.alive.set(id, { kind, madeBy, size, label, row });
  }

  readDevice(fields: Fields): void {
    const [id, name, platform] = [fields.number(), fields.text(), fields.text()];
    const limits = Object.fromEntries(ARGUMENT_LIMITS.map((limit) => [limit, fields.number()]));
    const alike = this.ofProcess.filter((other) => other === name).length;
    this.deviceNames.set(id, alike ? `${name.trim()} #${alike + 1}` : name.trim());
    this.ofProcess.push(name);
    this.devices.set(id, { name: name.trim(), platform, limits: limits as ArgumentLimits });
  }

  readQueue(fields: Fields): void {
    const [id, device] = [fields.number(), fields.number()];
    const [first] = this.devices.values();
    const { name } = this.devices.get(device) ?? {};
    const other = name === first?.name ? '' : ` (${name})`;
    this.queues.set(id, { name: `Queue ${this.queues.size + 1}${other}`, device });
  }

  leaks(): Leak[] {
    const leaks = new Map<Kind, Leak>();
    for (const [id, { kind, madeBy, size }] of this.alive) {
      if (!leaks.has(kind)) leaks.set(kind, { kind, count: 0, bytes: 0, names: [] });
      const leak = leaks.get(kind)!;
      const name = this.kernels.get(id)?.name ?? madeBy;
      leak.count++;
      if (madeBy !== 'clCreateSubBuffer') leak.bytes += size;
      if (leak.names.length < MOST_NAMES && !leak.names.includes(name)) leak.names.push(name);
    }
    return [...leaks.values()];
  }
}

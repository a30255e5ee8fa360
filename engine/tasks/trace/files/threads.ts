import type { ChromeEvent } from './builder';
import { deviceInQueueName, queueNumberOf } from './intercept';

const keyOf = ({ pid, tid }: ChromeEvent) => `${pid}/${tid}`;

/** The names of a trace's threads, which may come after their events. */
export class Threads {
  private readonly names = new Map<string, string>();
  private readonly processes = new Map<unknown, string>();
  private readonly devices = new Set<string>();
  private readonly tracks = new Map<string, Pick<ChromeEvent, 'pid' | 'tid'> & { name?: string }>();

  note(event: ChromeEvent): void {
    const name = event.args?.name;
    if (typeof name !== 'string') return;
    if (event.name === 'process_name') this.processes.set(event.pid, name);
    if (event.name !== 'thread_name') return;
    this.names.set(keyOf(event), name);
    const device = queueNumberOf(event.tid) !== undefined && deviceInQueueName(name);
    if (device) this.devices.add(device);
  }

  /** A key for the event's thread, or for a track of its process that has this name. */
  trackOf({ pid, tid }: ChromeEvent, name?: string): string {
    const key = name === undefined ? keyOf({ pid, tid }) : `${pid}:${name}`;
    if (!this.tracks.has(key)) this.tracks.set(key, { pid, tid, name });
    return key;
  }

  /** A name of its own for each track's key. */
  trackNames(): Map<string, string> {
    const several = new Set([...this.tracks.values()].map(({ pid }) => pid)).size > 1;
    const uses = new Map<string, number>();
    const named = [...this.tracks].map(([key, { pid, tid, name }]) => {
      const own =
        name ?? this.names.get(key) ?? (typeof tid === 'string' ? tid : `Thread ${tid ?? 0}`);
      const full = several ? `${own} (${this.processes.get(pid) ?? pid})` : own;
      uses.set(full, (uses.get(full) ?? 0) + 1);
      return [key, uses.get(full)! > 1 ? `${full} #${uses.get(full)}` : full] as const;
    });
    return new Map(named);
  }

  /** Nothing unless the trace has several devices. */
  deviceOf(track: string): { device: string } | undefined {
    if (this.devices.size < 2) return undefined;
    const device = deviceInQueueName(this.names.get(keyOf(this.tracks.get(track)!)) ?? '');
    return device ? { device } : undefined;
  }

  get origin(): { subject?: string; device?: string } {
    const listed = (names: Iterable<string>) => [...new Set(names)].join(', ') || undefined;
    return { subject: listed(this.processes.values()), device: listed(this.devices) };
  }
}

import { Context, type Buffer, type Device, type Event, type Queue } from '../../native-bridge';
import type { TimeSource } from '../../shared/trace/clock';
import type { DeviceRef } from '../protocol/requests';
import { checkClock } from './clock';
import { deviceFor } from './devices';
import { nap } from './nap';

/** A device's context and its main queue, which last as long as the worker. */
export class Runtime {
  readonly context: Context;
  readonly queue: Queue;
  private checked: TimeSource | undefined;

  constructor(readonly device: Device) {
    this.context = new Context([device], { printErrors: true });
    this.queue = this.context.createQueue({ profiling: true });
  }

  /** Found once, on the machine that has the device. */
  get timeSource(): TimeSource {
    if (this.checked) return this.checked;
    using buffer = this.context.createBuffer(4);
    const read = () => this.probe(buffer);
    return (this.checked = checkClock(read, (ns) => nap(ns / 1e6)));
  }

  get clock(): TimeSource['clock'] {
    return this.timeSource.clock;
  }

  /** Gives the host a way to tell the time in the driver's units, a few microseconds behind. */
  readClock(): () => bigint {
    const { clock, clockScale = 1 } = this.timeSource;
    if (clock === 'host') return () => process.hrtime.bigint();
    using buffer = this.context.createBuffer(4);
    const { queued, enqueued, stamp, after } = this.probe(buffer);
    const [device, host] = queued ? [queued, enqueued] : [stamp, after];
    return () => device + BigInt(Math.floor(Number(process.hrtime.bigint() - host) / clockScale));
  }

  /** The nanoseconds that a complete command waited and ran. `NaN` where the driver doesn't say. */
  timesOf(event: Event): { waited: number; ran: number } {
    const { clock, clockScale = 1 } = this.timeSource;
    const { queued, start, end } = event.times({ lenient: true });
    const between = (from: bigint, to: bigint) =>
      clock === 'device' && from && to >= from ? Number(to - from) * clockScale : NaN;
    return { waited: between(queued, start), ran: between(start, end) };
  }

  /** One small command, on both clocks. */
  private probe(buffer: Buffer) {
    const before = process.hrtime.bigint();
    using event = this.queue.writeBuffer(buffer, new Uint8Array(4));
    const enqueued = process.hrtime.bigint();
    this.queue.finish();
    const after = process.hrtime.bigint();
    const { queued, end: stamp } = event.times({ lenient: true });
    return { before, enqueued, after, queued, stamp };
  }
}

const runtimes = new Map<Device, Runtime>();

export function runtimeFor(ref: DeviceRef): Runtime {
  const device = deviceFor(ref);
  if (!runtimes.has(device)) runtimes.set(device, new Runtime(device));
  return runtimes.get(device)!;
}

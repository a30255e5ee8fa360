import { Context, type Device, type Queue } from '../../native-bridge';
import type { Trace } from '../../shared/trace/model';
import type { DeviceRef } from '../protocol/requests';
import { deviceFor } from './devices';

/** No real clock is within its first microsecond when a command is queued. */
const LEAST_REAL_TIME = 1000n;

/** A device's context and its main queue, which last as long as the worker. */
export class Runtime {
  readonly context: Context;
  readonly queue: Queue;
  private usableClock: Trace['clock'] | undefined;

  constructor(readonly device: Device) {
    this.context = new Context([device], { printErrors: true });
    this.queue = this.context.createQueue({ profiling: true });
  }

  /** rusticl's timestamps are always 0, 1, 2 and 3. */
  get clock(): Trace['clock'] {
    return (this.usableClock ??= this.probe().device < LEAST_REAL_TIME ? 'host' : 'device');
  }

  /** Gives the host a way to tell the time on the trace's clock, a few microseconds behind. */
  readClock(): () => bigint {
    if (this.clock === 'host') return () => process.hrtime.bigint();
    const { device, host } = this.probe();
    return () => process.hrtime.bigint() - host + device;
  }

  /** One moment on both clocks. */
  private probe() {
    using buffer = this.context.createBuffer(4);
    using event = this.queue.writeBuffer(buffer, new Uint8Array(4));
    const host = process.hrtime.bigint();
    this.queue.finish();
    return { host, device: event.times().queued };
  }
}

const runtimes = new Map<Device, Runtime>();

export function runtimeFor(ref: DeviceRef): Runtime {
  const device = deviceFor(ref);
  if (!runtimes.has(device)) runtimes.set(device, new Runtime(device));
  return runtimes.get(device)!;
}

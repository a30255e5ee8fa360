import { commandTypeFromC } from '../shared/opencl/command-types';
import { type Address, addresses, cl } from './api';
import { CL } from './constants';
import { Handle } from './handle';
import { Info } from './info';

/** Nanoseconds on the device's clock. */
export interface EventTimes {
  readonly queued: bigint;
  readonly submit: bigint;
  readonly start: bigint;
  readonly end: bigint;
}

const time = new BigUint64Array(1);
const status = new Int32Array(1);
const releaseEvent = (id: Address) => cl.clReleaseEvent(id);

function profile(event: Address, param: number): bigint {
  cl.clGetEventProfilingInfo(event, param, time.byteLength, time, null);
  return time[0]!;
}

export class Event extends Handle {
  constructor(id: Address) {
    super(id, releaseEvent);
  }

  protected get kind(): string {
    return 'event';
  }

  /** As the driver reports it: `CL_COMMAND_NDRANGE_KERNEL`. */
  get commandType(): string {
    const info = new Info((...args) => cl.clGetEventInfo(this.id, ...args));
    return commandTypeFromC(info.number(CL.EVENT_COMMAND_TYPE));
  }

  /** 3 queued, 2 submitted, 1 running, 0 complete; an error code if the command failed. */
  get status(): number {
    cl.clGetEventInfo(this.id, CL.EVENT_COMMAND_EXECUTION_STATUS, status.byteLength, status, null);
    return status[0]!;
  }

  /** Of a complete command, on a queue that profiles. */
  times(): EventTimes {
    const { id } = this;
    return {
      queued: profile(id, CL.PROFILING_COMMAND_QUEUED),
      submit: profile(id, CL.PROFILING_COMMAND_SUBMIT),
      start: profile(id, CL.PROFILING_COMMAND_START),
      end: profile(id, CL.PROFILING_COMMAND_END),
    };
  }

  /** Blocks until the command is complete. */
  wait(): void {
    waitForEvents([this]);
  }
}

/** An event that the host completes, to hold back the commands that wait for it. */
export class UserEvent extends Event {
  complete(): void {
    cl.clSetUserEventStatus(this.id, 0);
  }

  /** `code` is negative. The commands that wait for this event fail too. */
  fail(code: number): void {
    cl.clSetUserEventStatus(this.id, code);
  }
}

export function waitForEvents(events: readonly Event[]): void {
  if (events.length) cl.clWaitForEvents(events.length, addresses(events));
}

import { setImmediate, setTimeout } from 'node:timers/promises';
import { commandTypeFromC, type CommandType } from '../shared/opencl/command-types';
import { ErrorCode } from '../shared/opencl/error-codes';
import { addresses, addressOf, cl, unchecked, type Address } from './api';
import { assertMayBlock } from './blocking';
import { CL } from './constants';
import { checkCLError } from './error';
import { Handle } from './handle';
import { Info } from './info';
import { endLoans, statusOf } from './loans';

/** Nanoseconds on the device's clock. */
export interface EventTimes {
  readonly queued: bigint;
  readonly submit: bigint;
  readonly start: bigint;
  readonly end: bigint;
}

interface TimeOptions {
  /** Takes a timestamp that the driver refuses to give as missing, as one of 0 is. */
  readonly lenient?: boolean;
}

/** How drivers say that they have no such timestamp. The second is Apple's way. */
const NO_STAMP: readonly number[] = [
  ErrorCode.CL_PROFILING_INFO_NOT_AVAILABLE,
  ErrorCode.CL_INVALID_VALUE,
];

const QUEUED = 3;
const LONGEST_POLL_MS = 10;

const stamps = new BigUint64Array(4);
const stampsAt = addressOf(stamps);
const halves = new Uint32Array(stamps.buffer);
const eventInfo = (id: Address) => new Info((...args) => cl.clGetEventInfo(id, ...args));

let release: ReturnType<typeof unchecked> | undefined;
let getStamp: ReturnType<typeof unchecked> | undefined;

function releaseEvent(id: Address): void {
  const status = (release ??= unchecked('clReleaseEvent'))(id);
  if (status) checkCLError(status, 'clReleaseEvent');
}

/** The parameters are consecutive numbers. */
function readStamps(event: Address, lenient = false): void {
  getStamp ??= unchecked('clGetEventProfilingInfo');
  for (let i = 0; i < 4; i++) {
    const status = getStamp(event, CL.PROFILING_COMMAND_QUEUED + i, 8, stampsAt + 8 * i, 0);
    if (!status) continue;
    if (lenient && NO_STAMP.includes(status)) stamps[i] = 0n;
    else checkCLError(status, 'clGetEventProfilingInfo');
  }
}

/**
 * Gives events' times from one origin as plain numbers, without the cost of a BigInt for each.
 * With `lenient`, a missing one is `NaN`.
 */
export function timesFrom(
  origin: bigint,
  { lenient }: TimeOptions = {},
): (event: Event, into: Float64Array) => void {
  const [high, low] = [Number(origin >> 32n), Number(origin & 0xffffffffn)];
  return (event, into) => {
    readStamps(event.id, lenient);
    for (let i = 0; i < 4; i++) {
      const upper = halves[2 * i + 1]!;
      const lower = halves[2 * i]!;
      into[i] = lenient && !upper && !lower ? NaN : (upper - high) * 2 ** 32 + (lower - low);
    }
  };
}

export class Event extends Handle {
  constructor(id: Address) {
    super(id, releaseEvent);
  }

  protected get kind(): string {
    return 'event';
  }

  /** As the driver reports it: `CL_COMMAND_NDRANGE_KERNEL`. */
  get commandType(): CommandType {
    return commandTypeFromC(eventInfo(this.id).number(CL.EVENT_COMMAND_TYPE));
  }

  /** 3 queued, 2 submitted, 1 running, 0 complete; an error code if the command failed. */
  get status(): number {
    return statusOf(this.id);
  }

  /** Of a complete command, on a queue that profiles. With `lenient`, a missing one is 0. */
  times({ lenient }: TimeOptions = {}): EventTimes {
    readStamps(this.id, lenient);
    return { queued: stamps[0]!, submit: stamps[1]!, start: stamps[2]!, end: stamps[3]! };
  }

  /** Blocks until the command is complete. */
  wait(): void {
    waitForEvents([this]);
  }

  /**
   * Waits without blocking, and rejects if the command failed. It polls: a wait on one of Node's
   * four pool threads would starve file I/O, and other waits, for as long as a kernel runs.
   */
  async waitAsync(): Promise<void> {
    cl.clRetainEvent(this.id);
    using held = new Event(this.id);
    // Only a command that is still queued needs a flush, and only then does its queue surely exist.
    if (held.status === QUEUED) {
      const queue = eventInfo(held.id).address(CL.EVENT_COMMAND_QUEUE);
      if (queue) cl.clFlush(queue);
    }
    const start = performance.now();
    while (held.status > 0) {
      const waited = performance.now() - start;
      await (waited < 1 ? setImmediate() : setTimeout(Math.min(waited / 10, LONGEST_POLL_MS)));
    }
    endLoans(held.id);
    checkCLError(held.status, held.commandType);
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
  if (!events.length) return;
  assertMayBlock();
  cl.clWaitForEvents(events.length, addresses(events));
  for (const event of events) endLoans(event.id);
}

export async function waitForEventsAsync(events: readonly Event[]): Promise<void> {
  await Promise.all(events.map((event) => event.waitAsync()));
}

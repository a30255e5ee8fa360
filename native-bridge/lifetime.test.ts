import { setImmediate } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { afterAll, describe, expect, it, vi } from 'vitest';
import { driverEnvironment } from '../testing/drivers';
import { bestDevice, CL, Context, HostMemory, NDRange, Resources, waitForEventsAsync } from '.';

Object.assign(process.env, driverEnvironment('pocl'));
setFlagsFromString('--expose-gc');
const gc = runInNewContext('gc');

const resources = new Resources();
afterAll(() => resources.release());
const own = (resource) => resources.own(resource);
const context = own(new Context(bestDevice()));
const queue = own(context.createQueue({ profiling: true }));
const buffer = own(context.createBuffer(4));
const program = own(context.createProgram('kernel void one(global int *x) { *x = 1; }')).build();

async function isCollected(reference) {
  await setImmediate();
  gc();
  return reference.deref() === undefined;
}

/** Host memory that tells when it is freed. */
function watchedMemory() {
  const free = vi.fn();
  return { free, memory: new HostMemory(own(HostMemory.allocate(4096)).id, 4096, free) };
}

describe('handles', () => {
  it('throw after release, and may be released twice', () => {
    const gone = context.createBuffer(4);
    gone.release();
    gone.release();
    expect(() => queue.fillBuffer(gone, new Uint8Array(1))).toThrow('buffer was already released');
  });

  it('are released by using, and by a scope the newest first', () => {
    const order = [];
    {
      using scope = new Resources();
      for (const name of ['old', 'new']) scope.own({ release: () => order.push(name) });
    }
    expect(order).toEqual(['new', 'old']);
  });

  it("refuse a launch with a released argument, and a released memory's slice", () => {
    const argument = context.createBuffer(4);
    const kernel = own(program.createKernel('one')).setArgs(argument);
    argument.release();
    expect(() => queue.launch(kernel, new NDRange([1]))).toThrow('Argument 0 of kernel one');

    const whole = HostMemory.allocate(8);
    const part = whole.slice(4, 4);
    whole.release();
    expect(() => part.read(new Uint8Array(1))).toThrow('already released');
  });
});

describe('host memory', () => {
  it('is held while a transfer waits, even past its event and queue, and no longer', async () => {
    const gate = own(context.createUserEvent());
    const brief = context.createQueue();
    const data = new WeakRef(Int32Array.of(42));
    const write = brief.writeBuffer(buffer, data.deref(), { after: [gate] });
    const written = write.waitAsync();
    write.release();
    brief.release();
    expect(await isCollected(data)).toBe(false);
    gate.complete();
    await written;
    expect(await isCollected(data)).toBe(true);
  });

  it('is freed only after the transfer that uses a part of it', () => {
    const gate = own(context.createUserEvent());
    const { memory, free } = watchedMemory();
    const read = own(queue.readBuffer(buffer, memory.slice(8, 4), { after: [gate] }));
    memory.release();
    expect(free).not.toHaveBeenCalled();
    gate.complete();
    read.wait();
    expect(free).toHaveBeenCalledOnce();
  });

  it.each(['buffer', 'queue'])('outlives the commands on it, if the %s goes first', (first) => {
    const gate = own(context.createUserEvent());
    const { memory, free } = watchedMemory();
    const inPlace = context.createBuffer(memory, { flags: CL.MEM_USE_HOST_PTR });
    const brief = context.createQueue();
    own(brief.fillBuffer(inPlace, Uint8Array.of(1), { after: [gate] }));
    for (const handle of first === 'buffer' ? [inPlace, brief] : [brief, inPlace]) handle.release();
    memory.release();
    queue.finish();
    expect(free).not.toHaveBeenCalled();
    gate.complete();
    return expect.poll(() => (queue.finish(), free.mock.calls.length)).toBe(1);
  });

  it('must be as large as what the driver will touch', () => {
    const format = { order: 'RGBA', type: 'FLOAT' };
    const description = { type: 'image2d', format, width: 2, height: 2 };
    const image = own(context.createImage(description));
    const data = new Uint8Array(3);
    const rect = { region: [2, 2], host: { origin: [1], rowPitch: 10 } };
    expect(() => context.createBuffer(4, { data })).toThrow('needs 4 bytes, but the data has 3');
    expect(() => context.createImage(description, { data })).toThrow('needs 64 bytes');
    expect(() => queue.readImage(image, data)).toThrow('needs 64 bytes');
    expect(() => queue.fillImage(image, Float32Array.of(1))).toThrow('needs 16 bytes');
    expect(() => queue.readBufferRect(buffer, data, rect)).toThrow('needs 13 bytes');
  });
});

describe('waiting', () => {
  it('lets an out-of-order queue pass a held command', async () => {
    const free = own(context.createQueue({ outOfOrder: true }));
    const gate = own(context.createUserEvent());
    const held = own(free.fillBuffer(buffer, Int32Array.of(1), { after: [gate] }));
    await own(free.fillBuffer(own(context.createBuffer(4)), Int32Array.of(2))).waitAsync();
    expect(held.status).toBeGreaterThan(0);
    gate.complete();
    await free.finishAsync();
    expect(held.status).toBe(0);
  });

  it('takes more waits than Node has threads', async () => {
    const gates = Array.from({ length: 10 }, () => own(context.createUserEvent()));
    const all = waitForEventsAsync(gates);
    for (const gate of gates.reverse()) {
      const waited = gate.waitAsync();
      gate.complete();
      await waited;
    }
    await expect(all).resolves.toBeUndefined();
  });

  it('rejects with the status of a failed event', async () => {
    const gate = own(context.createUserEvent());
    const waited = gate.waitAsync();
    gate.fail(-5);
    await expect(waited).rejects.toMatchObject({ code: -5, call: 'CL_COMMAND_USER' });
  });

  it('gives four times in order', async () => {
    const event = own(queue.task(own(program.createKernel('one')).setArgs(buffer)));
    await event.waitAsync();
    const { queued, submit, start, end } = event.times();
    expect(0n < queued && queued <= submit && submit <= start && start <= end).toBe(true);
  });

  it('refuses to block on a native kernel, and passes on what that throws', async () => {
    const event = own(queue.nativeKernel(() => JSON.parse('{')));
    expect(() => queue.finish()).toThrow('would deadlock');
    await expect(event.waitAsync()).rejects.toThrow(SyntaxError);
    queue.finish();
  });
});

import { afterAll, describe, expect, it } from 'vitest';
import { ALL_DRIVERS, driverEnvironment, DRIVERS } from '../testing/drivers';
import { bestDevice, CL, COMMAND_TYPES, Context, NDRange, Resources } from '.';

Object.assign(process.env, driverEnvironment(...ALL_DRIVERS));

const SOURCE = `
  kernel void add(global uchar *data, uchar n) { data[get_global_id(0)] += n; }
  kernel void sample(read_only image2d_t image, sampler_t sampler, global uint *out) {
    *out = read_imageui(image, sampler, (int2)(9, 0)).x;
  }`;
const RGBA8 = { order: 'RGBA', type: 'UNSIGNED_INT8' };
const ramp = (length, from = 0) => Uint8Array.from({ length }, (_, i) => from + i);

/** What a driver reports in place of the type that the specification asks for. */
const MISREPORTED = {
  pocl: { TASK: 'NDRANGE_KERNEL' },
  oclgrind: { TASK: 'NDRANGE_KERNEL' },
  rusticl: { TASK: 'NDRANGE_KERNEL', WRITE_IMAGE: 'WRITE_BUFFER_RECT', FILL_IMAGE: 'FILL_BUFFER' },
};

describe.each(ALL_DRIVERS)('on %s', (driver) => {
  const resources = new Resources();
  afterAll(() => resources.release());
  const own = (resource) => resources.own(resource);
  const context = own(new Context(bestDevice(DRIVERS[driver])));
  const queue = own(context.createQueue({ profiling: true }));
  const program = own(context.createProgram(SOURCE)).build();
  const seen = new Set();

  const buffer = (data) => own(context.createBuffer(data));
  const image = (data, description = { type: 'image2d', width: 2, height: 2 }) =>
    own(context.createImage({ format: RGBA8, ...description }, { data }));
  const add = (target, n) => own(program.createKernel('add')).setArgs(target, Uint8Array.of(n));

  async function done(event, type) {
    await own(event).waitAsync();
    expect.soft(event.commandType).toBe(`CL_COMMAND_${MISREPORTED[driver][type] ?? type}`);
    seen.add(`CL_COMMAND_${type}`);
  }

  async function contents(source) {
    const data = new Uint8Array(source.byteLength);
    await done(queue.readBuffer(source, data), 'READ_BUFFER');
    return [...data];
  }

  async function pixels(source, length = 16, box = {}) {
    const data = new Uint8Array(length);
    await done(queue.readImage(source, data, box), 'READ_IMAGE');
    return [...data];
  }

  it('writes, fills and copies parts of buffers', async () => {
    const [a, b] = [buffer(new Uint8Array(8)), buffer(new Uint8Array(4))];
    await done(queue.writeBuffer(a, ramp(3, 1), { offset: 1 }), 'WRITE_BUFFER');
    await done(queue.fillBuffer(a, Uint8Array.of(8, 9), { offset: 4 }), 'FILL_BUFFER');
    await done(
      queue.copyBuffer(a, b, { fromOffset: 3, toOffset: 1, byteLength: 2 }),
      'COPY_BUFFER',
    );
    expect(await contents(a)).toEqual([0, 1, 2, 3, 8, 9, 8, 9]);
    expect(await contents(b)).toEqual([0, 3, 8, 0]);
  });

  it('moves rectangles', async () => {
    const [a, b] = [buffer(new Uint8Array(12)), buffer(new Uint8Array(4))];
    const [region, side] = [[2, 2], { origin: [1, 1], rowPitch: 4 }];
    await done(queue.writeBufferRect(a, ramp(4, 1), { region, buffer: side }), 'WRITE_BUFFER_RECT');
    expect(await contents(a)).toEqual([0, 0, 0, 0, 0, 1, 2, 0, 0, 3, 4, 0]);
    await done(queue.copyBufferRect(a, b, { region, from: side }), 'COPY_BUFFER_RECT');
    const data = new Uint8Array(6);
    const host = { origin: [1], rowPitch: 3 };
    await done(queue.readBufferRect(b, data, { region, host }), 'READ_BUFFER_RECT');
    expect([...data]).toEqual([0, 1, 2, 0, 3, 4]);
  });

  it('launches over a range with an offset, and as a task', async () => {
    const data = buffer(new Uint8Array(6));
    await done(queue.launch(add(data, 5), new NDRange([4], [2], [2])), 'NDRANGE_KERNEL');
    await done(queue.task(add(data, 7)), 'TASK');
    expect(await contents(data)).toEqual([7, 0, 5, 5, 5, 5]);
  });

  it('writes, fills and copies images', async () => {
    const [a, b] = [image(), image(new Uint8Array(16))];
    await done(queue.writeImage(a, ramp(16)), 'WRITE_IMAGE');
    await done(queue.fillImage(a, Uint32Array.of(9, 9, 9, 9), { origin: [1, 1] }), 'FILL_IMAGE');
    expect(await pixels(a)).toEqual([...ramp(12), 9, 9, 9, 9]);
    const box = { origin: [1, 0], region: [1, 1], toOrigin: [0, 1] };
    await done(queue.copyImage(a, b, box), 'COPY_IMAGE');
    expect(await pixels(b, 8, { origin: [0, 1] })).toEqual([4, 5, 6, 7, 0, 0, 0, 0]);
  });

  it('takes rows with gaps between them', async () => {
    const picture = image();
    own(queue.writeImage(picture, ramp(20), { rowPitch: 12 }));
    expect(await pixels(picture)).toEqual([...ramp(8), ...ramp(8, 12)]);
  });

  it('copies between images and buffers', async () => {
    const [picture, out] = [image(), buffer(new Uint8Array(16))];
    await done(queue.copyBufferToImage(buffer(ramp(16, 4)), picture), 'COPY_BUFFER_TO_IMAGE');
    await done(queue.copyImageToBuffer(picture, out), 'COPY_IMAGE_TO_BUFFER');
    expect(await contents(out)).toEqual([...ramp(16, 4)]);
  });

  it.each([
    { type: 'image1d', width: 4 },
    { type: 'image1d_array', width: 2, layers: 2 },
    { type: 'image2d_array', width: 1, height: 2, layers: 2 },
    { type: 'image3d', width: 2, height: 1, depth: 2 },
  ])('makes an $type', async (description) => {
    expect(await pixels(image(ramp(16), description))).toEqual([...ramp(16)]);
  });

  it('samples an image', async () => {
    const out = buffer(new Uint8Array(4));
    const sampler = own(context.createSampler({ addressing: 'clamp_to_edge' }));
    const kernel = own(program.createKernel('sample')).setArgs(image(ramp(16)), sampler, out);
    own(queue.launch(kernel, new NDRange([1])));
    expect(await contents(out)).toEqual([4, 0, 0, 0]);
    expect(context.getImageFormats('image2d')).toContainEqual(RGBA8);
  });

  it('maps and unmaps', async () => {
    const data = buffer(ramp(4));
    const mapping = queue.mapBuffer(data, CL.MAP_READ | CL.MAP_WRITE, { offset: 2 });
    await done(mapping.event, 'MAP_BUFFER');
    expect([...mapping.memory.read(new Uint8Array(2))]).toEqual([2, 3]);
    mapping.memory.write(Uint8Array.of(7), 1);
    await done(queue.unmap(mapping), 'UNMAP_MEM_OBJECT');
    expect(() => mapping.memory.read(new Uint8Array(1))).toThrow('already released');
    expect(await contents(data)).toEqual([0, 1, 2, 7]);

    const rows = queue.mapImage(image(ramp(16)), CL.MAP_READ);
    await done(rows.event, 'MAP_IMAGE');
    expect(rows.memory.read(new Uint8Array(8), rows.rowPitch)).toEqual(ramp(8, 8));
    await done(queue.unmap(rows), 'UNMAP_MEM_OBJECT');
  });

  it('orders and migrates', async () => {
    const user = context.createUserEvent();
    user.complete();
    await done(user, 'USER');
    await done(queue.marker({ after: [user] }), 'MARKER');
    await done(queue.barrier(), 'BARRIER');
    await done(queue.migrate([buffer(ramp(4))], { toHost: true }), 'MIGRATE_MEM_OBJECTS');
  });

  it('writes through a sub-buffer', async () => {
    const offset = context.devices[0].baseAlignment;
    const whole = buffer(new Uint8Array(offset + 2));
    own(queue.writeBuffer(own(whole.createSubBuffer(offset, 2)), ramp(2, 5)));
    expect((await contents(whole)).slice(-3)).toEqual([0, 5, 6]);
  });

  it('runs a native kernel, or says that the device has none', async () => {
    const data = buffer(ramp(4));
    const reverse = (memory) => memory.write(memory.read(new Uint8Array(4)).reverse());
    const kinds = context.devices[0].getInfo('CL_DEVICE_EXECUTION_CAPABILITIES');
    if (kinds.includes('CL_EXEC_NATIVE_KERNEL')) {
      await done(queue.nativeKernel(reverse, [data]), 'NATIVE_KERNEL');
      expect(await contents(data)).toEqual([3, 2, 1, 0]);
    } else {
      expect(() => queue.nativeKernel(reverse, [data])).toThrow('CL_INVALID_OPERATION');
    }
  });

  if (driver !== 'pocl') return;
  it('has met every command of OpenCL 1.2 but those of GL', () => {
    const wanted = COMMAND_TYPES.slice(0, 25).filter((type) => !type.includes('_GL_'));
    expect([...seen].sort()).toEqual(wanted.sort());
  });
});

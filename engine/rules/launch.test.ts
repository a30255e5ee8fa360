import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyJobEdits } from '../../shared/job/edit';
import { explainError, openclProblem } from '../../shared/opencl/explain';
import { explainRefusal, launchErrors, launchWarnings } from './launch';

const GPU = {
  name: 'GPU',
  platform: 'Some',
  version: { major: 3, minor: 0 },
  addressBits: 64,
  maxWorkGroupSize: 1024,
  maxWorkItemSizes: [1024, 1024, 64],
  localMemory: 32768,
  constantMemory: 65536,
  nonUniformWorkGroups: false,
};
const LIMITS = {
  CL_DEVICE_MAX_READ_IMAGE_ARGS: 1,
  CL_DEVICE_MAX_WRITE_IMAGE_ARGS: 1,
  CL_DEVICE_MAX_SAMPLERS: 1,
  CL_DEVICE_MAX_CONSTANT_ARGS: 1,
  CL_DEVICE_MAX_PARAMETER_SIZE: 64,
};
const TILE = { name: 'tile', kind: 'local', addressSpace: 'local', layout: { size: 4 } };

const facts = ({ device, kernel, global, local, offset, ...rest }: any) => ({
  device: { ...GPU, ...device },
  kernel: { name: 'k', args: [], workGroupSize: 1024, localMemory: 0, ...kernel },
  global,
  local: local ?? kernel?.requiredWorkGroupSize?.slice(0, global.length),
  offset,
  limits: LIMITS,
  mayCall: () => false,
  options: [],
  bytes: [],
  job: {},
  step: { global, local },
  path: [],
  ...rest,
});

/** The errors that the specification lists for clEnqueueNDRangeKernel, each judged by itself. */
function specified({ device, kernel, global, local, offset, options, bytes }): number[] {
  if ([local, offset].some((list) => list && list.length !== global.length)) return [-53];
  const codes = [];
  const sizeMax = 2n ** BigInt(device.addressBits) - 1n;
  const version = device.version.major * 10 + device.version.minor;
  const uniform =
    !device.nonUniformWorkGroups ||
    options.includes('-cl-uniform-work-group-size') ||
    !(options.includes('-cl-std=CL2.0') || options.includes('-cl-std=CL3.0'));
  let items = 1;
  for (let i = 0; i < 3; i++) {
    const [g, l, o] = [global[i] ?? 1, local?.[i] ?? 1, offset?.[i] ?? 0];
    if (BigInt(g) > sizeMax || (g === 0 && version < 21)) codes.push(-63);
    if (offset && BigInt(g) + BigInt(o) > sizeMax) codes.push(-56);
    if (l > device.maxWorkItemSizes[i]) codes.push(-55);
    if (l === 0 || (uniform && g % l > 0)) codes.push(-54);
    if (kernel.requiredWorkGroupSize && kernel.requiredWorkGroupSize[i] !== l) codes.push(-54);
    items *= l;
  }
  if (items > kernel.workGroupSize) codes.push(-54);
  if (kernel.localMemory + bytes[0] > device.localMemory) codes.push(-5);
  return codes;
}

const of = fc.constantFrom;
const rarely = (rare, usual) =>
  fc.oneof({ arbitrary: rare, weight: 1 }, { arbitrary: usual, weight: 9 });
const side = rarely(of(0, 3, 7, 65, 128, 256, 1025), of(1, 1, 2, 4, 8, 16));
const extent = rarely(of(0, 1000, 17, 2 ** 32 - 16, 2 ** 32), of(64, 256, 1024));
const list = (size, length) =>
  rarely(of(1, 2, 3), of(length)).chain((n) => fc.array(size, { minLength: n, maxLength: n }));
const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined });

const launches = of(1, 2, 3)
  .chain((length) =>
    fc.record({
      device: fc.record({
        version: of({ major: 1, minor: 2 }, { major: 2, minor: 0 }, { major: 3, minor: 0 }),
        addressBits: of(32, 64),
        maxWorkGroupSize: of(256, 1024),
        maxWorkItemSizes: of([1024, 1024, 64], [128, 8, 4]),
        nonUniformWorkGroups: fc.boolean(),
      }),
      kernel: fc.record({
        args: of([TILE]),
        workGroupSize: of(64, 256, 1024),
        localMemory: of(0, 16384),
        requiredWorkGroupSize: rarely(of([8, 1, 1], [4, 4, 1], [2, 2, 2]), of(undefined)),
      }),
      options: of(
        [],
        ['-cl-std=CL1.2'],
        ['-cl-std=CL2.0'],
        ['-cl-std=CL3.0'],
        ['-cl-std=CL3.0', '-cl-uniform-work-group-size'],
      ),
      bytes: fc.tuple(rarely(of(16384, 16388, 32768, 32772), of(256))),
      global: list(extent, length),
      local: maybe(list(side, length)),
      offset: maybe(list(of(0, 15, 16), length)),
    }),
  )
  .map(facts);
const DRAWS = { numRuns: 5000, seed: 6 };

test("the verdict on a drawn launch is the specification's", () => {
  const seen = new Set();
  fc.assert(
    fc.property(launches, (launch) => {
      const [ours, theirs] = [launchErrors(launch).map(({ code }) => code), specified(launch)];
      expect(ours.length > 0).toBe(theirs.length > 0);
      if (theirs[0] !== -53) expect(theirs).toEqual(expect.arrayContaining(ours));
      seen.add(ours[0] ?? 0);
    }),
    DRAWS,
  );
  expect([...seen].sort()).toEqual([-5, -53, -54, -55, -56, -63, 0]);
});

test('each local size that is offered is one that the specification allows', () => {
  let offered = 0;
  fc.assert(
    fc.property(launches, (launch) => {
      const [{ code, fixes = [] } = {}] = launchErrors(launch);
      const fix = fixes.find(({ title }) => title.startsWith('Use local size'));
      if (!fix || code === -53 || launch.kernel.requiredWorkGroupSize) return;
      offered++;
      expect(specified({ ...launch, local: fix.job[0].value, bytes: [0] })).toEqual([]);
    }),
    DRAWS,
  );
  expect(offered).toBeGreaterThan(300);
});

test('fixes keep expressions, and change the param behind a local size', () => {
  const job = { params: { N: 1000, WG: 64 }, global: ['N'], local: ['WG'] };
  const [{ fixes }] = launchErrors(facts({ global: [1000], local: [64], job, step: job }));
  expect(fixes.map((fix) => JSON.parse(applyJobEdits(JSON.stringify(job), fix.job)))).toEqual([
    { ...job, params: { N: 1000, WG: 50 } },
    { ...job, global: ['roundUp(N, WG)'] },
  ]);
});

test('each fix that changes the work-group warns, if the kernel may depend on it', () => {
  const titles = (launch) =>
    launchErrors(facts({ mayCall: (name) => name.test('get_local_id'), ...launch }))[0].fixes.map(
      ({ title }) => title.replace(/ \(may give wrong results.*/, '!'),
    );
  const device = { nonUniformWorkGroups: true };
  expect(titles({ global: [1000], local: [64], device })).toEqual([
    'Round the global size up to 1024',
    'Use local size 50!',
    'Build with -cl-std=CL3.0, which allows a smaller last work-group!',
  ]);
  expect(titles({ global: [2048], local: [2048] })).toEqual(['Use local size 1024!']);
  expect(titles({ global: [64], local: [0] })).toEqual([
    'Use local size 64!',
    'Let the driver choose the local size!',
  ]);
});

test('the guard for a rounded global size has each dimension that grows, and its offset', () => {
  const launch = { global: [100, 8, 5], local: [8, 8, 2], offset: [24, 0, 0] };
  expect(launchErrors(facts(launch))[0].hints).toEqual([
    expect.stringContaining('if (get_global_id(0) < 124 && get_global_id(2) < 5)'),
  ]);
});

test('a kernel that works in groups is not told to have whole work-items do nothing', () => {
  const [{ hints }] = launchErrors(facts({ global: [100], local: [8], mayCall: () => true }));
  expect(hints[0]).toMatch(/each access.*reach every barrier\.$/);
});

test('a local size with too many dimensions keeps its expressions, and warns of a smaller group', () => {
  const fixFor = (local) =>
    launchErrors(
      facts({ global: [64], local, step: { local: ['W', 'H'] }, mayCall: () => true }),
    )[0].fixes[0];
  expect(fixFor([8, 1])).toMatchObject({ title: 'Use local size 8', job: [{ value: ['W'] }] });
  expect(fixFor([8, 8]).title).toContain('may give wrong results');
});

test('a device with non-uniform work-groups is offered the option that allows them', () => {
  const launch = { device: { nonUniformWorkGroups: true }, global: [1000], local: [64] };
  const [{ fixes }] = launchErrors(facts({ ...launch, job: { options: '-cl-std=CL1.2 -w' } }));
  expect(fixes.at(-1).job).toEqual([{ path: ['options'], value: '-w -cl-std=CL3.0' }]);
});

test("a kernel's limit that the driver understates is left to it, and explains its refusal", () => {
  const launch = facts({
    device: { platform: 'NVIDIA CUDA' },
    kernel: { workGroupSize: 256 },
    global: [2048],
    local: [1024],
  });
  expect(launchErrors(launch)).toEqual([]);
  expect(explainRefusal(openclProblem(-5, 'clEnqueueNDRangeKernel'), launch)).toMatchObject({
    kind: 'launch',
    code: -5,
    message: expect.stringMatching(/1024 is over the limit of 256 for kernel k/),
    fixes: [{ title: 'Use local size 256' }],
  });
});

test.each([
  ['NVIDIA CUDA', 32784, []],
  ['rusticl', 65536, []],
  ['Some', 32784, [-5]],
  ['NVIDIA CUDA', 33000, [-5]],
])('%s reports %i bytes of __local memory for a kernel', (platform, localMemory, codes) => {
  const launch = facts({
    device: { platform, driverVersion: '22.3' },
    kernel: { localMemory },
    global: [1],
  });
  expect(launchErrors(launch).map(({ code }) => code)).toEqual(codes);
});

test("any other refusal keeps the code's causes, and gains the launch's numbers", () => {
  const refusal = openclProblem(-4, 'clEnqueueNDRangeKernel');
  expect(explainRefusal(refusal, facts({ global: [8, 8] }))).toMatchObject({
    kind: 'opencl',
    message: expect.stringMatching(/kernel k at global size 8 × 8 with no local size: .*\(-4\)/),
    hints: expect.arrayContaining(explainError(-4).advice),
  });
});

const twice = (arg) => ({ kernel: { args: [arg, arg] }, bytes: [4, 4] });
const CONSTANT = { name: 'table', kind: 'buffer', addressSpace: 'constant' };

test.each([
  [launchErrors, twice({ kind: 'image', access: 'read' }), /2 read-only images.* only 1/],
  [launchErrors, twice({ kind: 'image', access: 'write' }), /2 write-only images.* only 1/],
  [launchErrors, twice({ kind: 'sampler' }), /2 samplers.* only 1/],
  [launchWarnings, twice(CONSTANT), /2 __constant arguments.* only 1/],
  [launchWarnings, { kernel: { args: [CONSTANT] }, bytes: [65540] }, /65,540 bytes.*65,536 bytes/],
  [launchWarnings, twice({ kind: 'value', layout: { size: 48 } }), /96 bytes.*64 bytes/],
])('too much for one kernel: %#', (judge, launch, message) => {
  expect(judge(facts({ global: [1], ...launch }))).toMatchObject([
    { message: expect.stringMatching(message) },
  ]);
});

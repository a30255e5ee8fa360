import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, realpathSync, renameSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parse } from 'jsonc-parser';
import { describe, expect, it } from 'vitest';
import type { CaptureRequest } from '../../../shared/capture/model';
import { capture, compileApplication, editFile } from '../../../testing/capture';
import { CLWB } from '../../../testing/clwb';
import { useEngine } from '../../../testing/engine';
import { makeFolder } from '../../../testing/folders';
import { runJob } from '../run/run';
import { captureApplication, openCapture } from './capture';

const { engine } = useEngine('pocl');
const STEPS = compileApplication('steps');

/** Without `clwb`, so that the tests share their workers. */
async function record(command: string[], request: Partial<CaptureRequest> = {}) {
  let output = '';
  const report = await captureApplication(
    engine,
    { command, out: makeFolder(), ...request },
    { onProgress: (progress) => (output += progress.output ?? '') },
  );
  const messages = report.problems.map(({ message }) => message).join('\n');
  return { ...report, output, messages, jobs: report.kernels.flatMap(({ jobs }) => jobs) };
}
const steps = (text: string, request?) => record([STEPS, ...text.split(' ')], request);
const jobIn = (folder: string, name: string) =>
  parse(readFileSync(join(folder, `${name}.clwb.json`), 'utf8'));
const errorsOf = async (file: string) =>
  (await runJob(engine, { file })).problems.filter(({ severity }) => severity === 'error');

describe('jobs', () => {
  it('have every kind of argument, and replay from a folder that has moved', async () => {
    const captured = await capture([compileApplication('arguments')], { input: 'typed\n' });
    expect(captured).toMatchObject({ exit: 0, exitCode: 0, output: 'read typed\n', problems: [] });
    const times = captured.kernels.map(({ totalNs }) => totalNs);
    expect(times).toEqual([...times].sort((a, b) => b - a));
    const launches = Object.fromEntries(
      captured.kernels.map(({ name, launches }) => [name, launches]),
    );
    expect(launches).toEqual({ values: 1, picture: 1, gated: 1, hidden: 3, cloned: 3, racing: 3 });

    const folder = join(makeFolder(), 'moved here');
    renameSync(captured.folder, folder);
    for (const name of Object.keys(launches)) {
      expect(jobIn(folder, name).expect).toBeDefined();
      expect(await errorsOf(join(folder, `${name}.clwb.json`))).toEqual([]);
    }
    const [options, v] = [{ tag: 7, where: [1, 2, 0.5] }, [0.1, '-0', 'inf', 4]];
    const args = { options, v, big: '9007199254740993', spare: { local: 8 }, none: null };
    expect(jobIn(folder, 'values')).toMatchObject({
      defines: { FACTOR: 3 },
      steps: [{ offset: [5], local: [8], args }],
      expect: { out: { fill: 23 } },
    });
    expect(jobIn(folder, 'gated').buffers.a.init).toEqual({ fill: 1000 });
    expect(jobIn(folder, 'hidden').buffers).toEqual(jobIn(folder, 'cloned').buffers);
    expect(readdirSync(join(folder, 'sources'))).toHaveLength(1);
    const notes = (name: string) => readFileSync(join(folder, `${name}.clwb.json`), 'utf8');
    expect([/atomics/.test(notes('racing')), /atomics/.test(notes('gated'))]).toEqual([
      true,
      false,
    ]);

    const gated = captured.events.find(({ label }) => label === 'gated');
    const [fill] = gated.after.map((index) => captured.events[index]);
    expect(captured.events[fill.after[0]].type).toBe('CL_COMMAND_USER');
    expect(gated.start).toBeGreaterThanOrEqual(fill.end);
  });

  it('share memory and link as the application did, and take an edit back', async () => {
    const sharing = compileApplication('sharing');
    const { folder, jobs, messages, output } = await record([sharing]);
    expect(messages).toContain('Launch 1 of chasing has no job: it follows pointers');
    expect(jobs).toHaveLength(4);
    for (const job of jobs) expect(await errorsOf(job)).toEqual([]);
    expect(jobIn(folder, 'same')).toMatchObject({
      link: [{ defines: { WEIGHT: 3 } }],
      steps: [{ args: { a: 'a', b: 'a' } }],
    });
    expect(jobIn(folder, 'inside').buffers.b).toEqual({
      type: 'int',
      shape: [64],
      in: 'a',
      offset: 256,
    });
    expect(jobIn(folder, 'apart').buffers.b.in).toBeUndefined();
    expect(jobIn(folder, 'shared').buffers).toMatchObject({
      a_whole: { svm: true },
      b: { offset: 404 },
    });
    for (const name of ['same', 'inside', 'apart', 'shared'])
      expect(jobIn(folder, name).expect).toBeDefined();

    editFile(join(folder, 'same.clwb.json'), '"WEIGHT": 3', '"WEIGHT": 0');
    const edited = await record([sharing], { replace: folder, kernel: 'same' });
    expect([output, edited.output]).toEqual(['4 269 2308 ', '1 257 769 ']);
  });

  it('are of the first launch of each build, or of the launch that is named', async () => {
    const firsts = await steps('open launch launch other launch');
    expect(firsts.kernels).toMatchObject([{ launches: 3, jobLaunches: [1, 3] }]);
    expect(jobIn(firsts.folder, 'add-2').defines).toEqual({ GAIN: 50 });

    // Nothing was changed in the folder, so it can be used again.
    const request = { kernel: 'add', launch: 2, out: firsts.folder };
    const { folder, kernels } = await steps('open launch odd', request);
    expect(kernels).toMatchObject([{ jobLaunches: [2] }]);
    expect(jobIn(folder, 'add').steps[0].global).toEqual([48]);
    expect(readFileSync(join(folder, 'data/add.x.bin')).readInt32LE(4)).toBe(3);
    expect(existsSync(join(folder, 'add-2.clwb.json'))).toBe(false);

    editFile(join(folder, 'sources/add.cl'), '+=', '-=');
    const refused = await steps('open launch', { out: folder });
    expect(refused.messages).toContain('sources/add.cl was changed');
    expect((await openCapture(engine, { folder })).kernels).toEqual(kernels);
  });
});

describe('an application', () => {
  it('is followed into its threads and children, with a track for each', async () => {
    const captured = await steps('fork open threads child close', { data: false, kernel: 'ad' });
    expect(captured.kernels).toMatchObject([{ name: 'add', launches: 302, jobs: [] }]);
    expect(captured.messages).toContain('no kernel named ad. Did you mean "add"?');
    const [header, ...events] = JSON.parse(readFileSync(captured.trace, 'utf8')).traceEvents;
    const { hostCommands } = header.args;
    expect(new Set(hostCommands.map(({ queue }) => queue)).size).toBe(2 * (1 + 3 + 1));
    expect(hostCommands).toContainEqual(expect.objectContaining({ type: 'Build' }));
    // A gap is explained by the thread that enqueued, and both processes have the one device.
    const { commands, clockErrors } = header.args;
    const threads = hostCommands.map(({ queue }) => queue);
    expect(commands.filter(({ thread }) => !threads.includes(thread))).toEqual([]);
    expect(new Set(commands.map(({ device }) => device)).size).toBe(1);
    expect(clockErrors[0].ns).toBeGreaterThan(0);
    // On one axis, nothing runs before the host has asked for it.
    const first = (name: string) =>
      Math.min(...events.filter((e) => e.name === name).map(({ ts }) => ts));
    expect(first('add')).toBeGreaterThan(first('clEnqueueNDRangeKernel'));
  });

  it('is reached by any name of the loader, and as a layer', async () => {
    const opens = compileApplication('opens', ['-ldl']);
    const loader = realpathSync(
      `/usr/lib/${process.arch === 'x64' ? 'x86_64' : 'aarch64'}-linux-gnu/libOpenCL.so.1`,
    );
    const script = `"$0" libOpenCL.so && "$0" ${loader} && env -u OPENCL_LAYERS "$0" libOpenCL.so.1 && env -u LD_PRELOAD "$1" open launch`;
    const { exitCode, kernels } = await record(['sh', '-c', script, opens, STEPS], {
      kernel: 'none',
    });
    expect([
      exitCode,
      Object.fromEntries(kernels.map(({ name, launches }) => [name, launches])),
    ]).toEqual([0, { mark: 3, add: 1 }]);
  });

  it('has its mistakes told, with their numbers', async () => {
    const { status, problems, messages, jobs } = await steps('open seek mistakes launch fail');
    expect([status, jobs.length]).toEqual(['failed', 1]);
    expect(problems).toContainEqual(
      expect.objectContaining({ code: -54, call: 'clEnqueueNDRangeKernel', occurrences: 2 }),
    );
    expect(problems).toContainEqual(expect.objectContaining({ code: -11, line: 2, column: 41 }));
    for (const text of [
      'exited with status 7',
      'Local size 64 does not divide global size 1000',
      '"stride" (int of 4 bytes), was given 8 bytes',
      'no value was set for argument 1 ("stride")',
      'offset 262140 and size 8, for memory of 262144 bytes',
      'the name "subtract"',
      'kernel add was built 4 times',
      '2 kernels (add) and 1 memory object (256 KiB',
    ])
      expect(messages).toContain(text);
    expect(messages).not.toContain('CL_DEVICE_NOT_FOUND');
    expect((await steps('open seek')).messages).toContain('CL_DEVICE_NOT_FOUND');
  });
});

describe('--replace', () => {
  it('gives every build the edited source, and launches that it divides the local size', async () => {
    const { folder } = await steps('open launch');
    editFile(join(folder, 'sources/add.cl'), '+= GAIN', '+= 10 * GAIN');
    editFile(join(folder, 'add.clwb.json'), '"local": [16]', '"local": [32]');
    const edited = await steps('open launch print odd print other launch print', {
      replace: folder,
    });
    expect(edited.output).toBe('32 21\n16 41\n16 501\n');
    expect(edited.kernels).toMatchObject([
      { replaced: { source: 3, local: 1 }, before: { launches: 1 } },
    ]);
    expect(edited.messages).not.toContain('Replays differ');
    expect(readFileSync(join(edited.folder, 'sources/add.cl'), 'utf8')).toContain('10 * GAIN');

    editFile(join(folder, 'sources/add.cl'), 'int stride', 'float stride');
    const refused = await steps('open launch print', { replace: folder });
    expect(refused).toMatchObject({
      status: 'failed',
      output: '',
      messages: expect.stringContaining('takes (buffer, float)'),
    });
  });

  it("says why a cached binary has no source, gets it, and leaves the cache as the application's", async () => {
    const cwd = makeFolder();
    const { folder } = await steps('cached launch', { folder: cwd });
    editFile(join(folder, 'sources/add.cl'), '+= GAIN', '+= 10 * GAIN');
    const request = { folder: cwd, replace: folder, data: false };
    expect((await steps('cached launch print', request)).output).toBe('16 21\n');
    const rebuilt = await steps('cached launch print', { ...request, fromSource: true });
    expect(rebuilt.output).toBe('16 21\n');
    expect(rebuilt.messages).not.toContain('no source');

    const warm = await steps('cached launch print', { folder: cwd });
    expect(warm.output).toBe('16 3\n');
    expect(
      warm.problems.find(({ message }) => /no source of add/.test(message)).hints[0],
    ).toContain('--from-source');
    expect(jobIn(warm.folder, 'add')).toMatchObject({ binary: 'sources/add.binary', expect: {} });
    expect(await errorsOf(warm.jobs[0])).toEqual([]);
  });
});

it('a capture of version 1 opens, and its edits go back', async () => {
  const folder = resolve('engine/tasks/capture/fixtures/version-1');
  const { kernels, exitCode } = await openCapture(engine, { folder });
  expect([exitCode, kernels[0].jobs]).toEqual([0, [join(folder, 'add.clwb.json')]]);
  const { output } = await steps('open launch print', { replace: folder, data: false });
  expect(output).toBe('16 21\n');
});

describe('faults', () => {
  it('a crash keeps the launch that crashed, with its data', async () => {
    const { exit, exitCode, messages, events, folder } = await capture(
      [STEPS, 'open', 'launch', 'stray', 'launch', 'print'],
      { flags: ['--launch', '2'] },
    );
    expect([exit, exitCode]).toEqual([1, 139]);
    expect(messages).toMatch(/ended by SIGSEGV.*launch 2 of add/);
    expect(events.slice(0, 2).map(({ untimed }) => !!untimed)).toEqual([false, true]);
    const job = jobIn(folder, 'add');
    expect([job.steps[0].args.stride, job.buffers.x.init, job.expect]).toEqual([
      2 ** 30,
      { file: 'data/add.x.bin' },
      undefined,
    ]);
  });

  it('SIGTERM ends the application, and keeps the capture', async () => {
    const out = makeFolder();
    const args = [
      CLWB,
      'capture',
      '--json',
      '--out',
      out,
      '--',
      STEPS,
      'open',
      'launch',
      'print',
      'sleep',
    ];
    const child = spawn(process.execPath, args);
    let printed = '';
    child.stdout.on('data', (text) => (printed += text));
    await once(child.stderr, 'data');
    child.kill();
    expect((await once(child, 'close'))[0]).toBe(130);
    expect(JSON.parse(printed)).toMatchObject({
      stopped: true,
      problems: [],
      kernels: [{ jobs: [join(out, 'add.clwb.json')] }],
    });
  });

  it('a size limit or a full disk ends the recording, and not the application', async () => {
    const limited = await steps('open launch launch print', { limit: 400 * 1024 });
    const full = await steps('open launch cramped launch print', { launch: 2 });
    for (const captured of [limited, full])
      expect(captured).toMatchObject({ exitCode: 0, output: '16 5\n' });
    expect(limited.messages).toContain('size limit of 400 KiB');
    expect(jobIn(limited.folder, 'add').expect).toBeUndefined();
    expect(full.messages).toContain('The disk is full');
  });

  it('says why there is nothing to show', async () => {
    const [none, idle, absent] = await Promise.all([
      capture(['echo', '--json']),
      steps('platforms'),
      record(['./no such program']),
    ]);
    expect(none).toMatchObject({ exit: 1, exitCode: 0, trace: null, output: '--json\n' });
    expect(none.messages).toBe('echo made no OpenCL call that could be seen.');
    expect(idle.messages).toBe('The application called OpenCL, but launched no kernel.');
    expect(absent.messages).toBe("Can't start ./no such program: no such file or directory.");
  });
});

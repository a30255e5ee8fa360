import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { CL, Context, getDevices, type Program, type Queue } from '../../native-bridge';
import type { Suite } from '../suite';

const CYCLES = 100_000;
const WARM_UP = 20_000;
const MIB = 2 ** 20;

/** Creates and releases each kind of object that a run makes many of, with commands in flight. */
function cycle(context: Context, queue: Queue, program: Program): void {
  using buffer = context.createBuffer(4096);
  using part = buffer.createSubBuffer(0, 1024);
  using inPlace = context.createBuffer(new Uint8Array(1024), { flags: CL.MEM_USE_HOST_PTR });
  using kernel = program.createKernel('nothing');
  kernel.setArgs(part);
  using gate = context.createUserEvent();
  using write = queue.writeBuffer(inPlace, new Uint8Array(1024), { after: [gate] });
  gate.complete();
  write.wait();
}

export const suite: Suite = async ({ device: { name, platform } }) => {
  // V8 otherwise doubles its young generation now and then, in steps of megabytes that are no leak.
  setFlagsFromString('--semi-space-growth-factor=1');
  setFlagsFromString('--expose-gc');
  const gc: () => void = runInNewContext('gc');
  using context = new Context(
    getDevices((d) => d.name === name && d.platform === platform).slice(0, 1),
  );
  using queue = context.createQueue();
  using program = context.createProgram('kernel void nothing(global int *x) {}').build();

  async function residentAfter(cycles: number): Promise<number> {
    for (let i = 1; i <= cycles; i++) {
      cycle(context, queue, program);
      // Otherwise the figure would follow the garbage collector's mood.
      if (i % 2000 === 0) gc();
    }
    await queue.finishAsync();
    gc();
    return process.memoryUsage.rss() / MIB;
  }

  const before = await residentAfter(WARM_UP);
  const after = await residentAfter(CYCLES);
  setFlagsFromString('--semi-space-growth-factor=2');
  return [
    {
      name: 'Resident memory after 100,000 create and release cycles',
      figure: after,
      unit: 'MiB',
      baseline: { name: 'before them', figure: before },
      atMost: 1.03,
    },
  ];
};

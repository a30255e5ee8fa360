import type { Kernel, Program, Resources } from '../../../native-bridge';
import { fail } from '../../../shared/problem';
import { volumeOf } from '../../../shared/sizes';
import type { DeviceRef } from '../../protocol/requests';
import { compile } from '../../worker/compile';
import { runtimeFor, type Runtime } from '../../worker/runtime';
import { GROUP_MACRO, type JobPlan, type ProgramPlan } from '../layout';

const KEPT_PROGRAMS = 8;
const programs = new Map<string, Program>();

/** The rewritten program, built. With `local`, its kernels are fitted to that work-group. */
function programWithProbes(runtime: Runtime, plan: ProgramPlan, local?: readonly number[]) {
  const sizes = local && [0, 1, 2].map((axis) => local[axis] ?? 1);
  const text = sizes ? `#define ${GROUP_MACRO} ${sizes}\n${plan.text}` : plan.text;
  const key = JSON.stringify([`${runtime.device.id}`, plan.options, text]);
  if (programs.has(key)) return programs.get(key)!;
  const { program, failure, log } = compile(runtime, { text, headers: {}, options: plan.options });
  if (failure) {
    program.release();
    const said = log.split('\n').filter((line) => /error/i.test(line));
    const hints = [said.slice(0, 3).join('\n') || log.slice(0, 500) || failure.message];
    fail('build', "The driver builds this program, but not with the workbench's probes in it.", {
      hints,
    });
  }
  const [oldest] = programs;
  if (programs.size >= KEPT_PROGRAMS && programs.delete(oldest![0])) oldest![1].release();
  return programs.set(key, program).get(key)!;
}

export function buildProbes({ device, plan }: { device: DeviceRef; plan: JobPlan }): void {
  for (const program of plan.programs) programWithProbes(runtimeFor(device), program);
}

/** The rewritten kernels of one run. */
export class ProbedKernels {
  private readonly kernels = new Map<string, Kernel>();

  constructor(
    private readonly runtime: Runtime,
    private readonly resources: Resources,
  ) {}

  /** Probes take registers. Told the work-group's size, the compiler spills them in its place. */
  get(plan: ProgramPlan, name: string, local: readonly number[] | undefined): Kernel {
    const free = this.create(plan, name);
    const { workGroupSize } = free.getWorkGroupInfo(this.runtime.device);
    return local && volumeOf(local) > workGroupSize ? this.create(plan, name, local) : free;
  }

  private create(plan: ProgramPlan, name: string, local?: readonly number[]): Kernel {
    const key = `${name} ${local}`;
    if (!this.kernels.has(key)) {
      const program = programWithProbes(this.runtime, plan, local);
      this.kernels.set(key, this.resources.own(program.createKernel(plan.kernels[name]!.name)));
    }
    return this.kernels.get(key)!;
  }
}

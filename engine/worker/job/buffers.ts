import {
  HostMemory,
  Image,
  Resources,
  type Buffer,
  type Event,
  type Releasable,
} from '../../../native-bridge';
import type { Scope } from '../../../shared/expression/scope';
import { formatBytes } from '../../../shared/format';
import type { Job } from '../../../shared/job/schema';
import { violation } from '../../../shared/opencl/violation';
import { at, fail, type Problem } from '../../../shared/problem';
import { didYouMean } from '../../../shared/text/suggest';
import { fillMemory } from '../../data/chunks';
import { withoutBandBefore, withoutUpload } from '../../job/uses';
import type { ResultBuffer } from '../results';
import { GuardBands } from './bands';
import { allocateDeclared, totalBytes, type Slot } from './buffer';
import { compileContents } from './contents';
import { elementReader, withElements } from './elements';
import { copyBytes } from './host-copy';
import type { JobPrograms } from './programs';
import type { Recorder } from './recorder';
import { allocateView, copyView, declareBuffers, overlapping } from './views';

/** The buffers of one job, on the host and on the device. */
export class JobBuffers implements Releasable {
  /** In the job's order. */
  readonly slots: readonly Slot[];
  private readonly byName: ReadonlyMap<string, Slot>;
  private readonly ownMemory = new Map<Slot, Buffer | Image>();
  private readonly initials = new Map<Slot, HostMemory>();
  private readonly finals = new Map<Slot, HostMemory>();
  private readonly computing: string[] = [];
  private readonly notUploaded: ReadonlySet<string>;
  private readonly resources = new Resources();
  /** The params, and each buffer's initial contents as `x[i]`. */
  readonly initialScope: Scope;
  /** Present once the buffers are allocated with guard bands. */
  guards: GuardBands | undefined;
  private readonly freeBytes: number;

  constructor(
    private readonly job: Job,
    private readonly programs: JobPrograms,
    scope: Scope,
    private readonly warnings: Problem[],
  ) {
    this.slots = declareBuffers(job, programs, scope).map((buffer) => ({
      ...buffer,
      output: false,
    }));
    this.byName = new Map(this.slots.map((slot) => [slot.name, slot]));
    this.notUploaded = withoutUpload(job);
    const { name, globalMemory } = programs.main.runtime.device;
    const total = totalBytes(this.slots);
    this.freeBytes = globalMemory - total;
    if (total > globalMemory) {
      violation(
        'CL_MEM_OBJECT_ALLOCATION_FAILURE',
        `The buffers need ${formatBytes(total)} together, but ${name} has ${formatBytes(globalMemory)}.`,
        { path: ['buffers'] },
      );
    }
    this.initialScope = withElements(scope, this, (slot) =>
      elementReader(slot, () => this.initial(slot)),
    );
  }

  get names(): string[] {
    return [...this.byName.keys()];
  }

  find(name: string): Slot | undefined {
    return this.byName.get(name);
  }

  get(name: string): Slot {
    const help = () => didYouMean(name, this.names);
    return this.find(name) ?? fail('input', `The job has no buffer "${name}".${help()}`);
  }

  /** The buffers that lie in it. */
  viewsOf({ name }: Slot): Slot[] {
    return this.slots.filter(({ view }) => view?.of === name);
  }

  /** Once the steps are compiled: what changes under one name changes under all that share it. */
  shareChanges(): void {
    const changed = this.slots.filter(
      (slot) => !slot.indirect && (slot.output || (slot.sent && slot.received)),
    );
    for (const slot of changed) {
      const { view } = slot;
      const whole = view ? this.get(view.of) : slot;
      const views = this.viewsOf(whole).filter((other) => !view || overlapping(view, other.view!));
      for (const other of [whole, ...views].filter((one) => !changed.includes(one))) {
        other.output = other.indirect = true;
        if (other.type.name !== slot.type.name) other.recast = true;
      }
    }
  }

  /** The buffer that a view lies in. Any other is its own. */
  wholeOf(slot: Slot): Slot {
    return slot.view ? this.get(slot.view.of) : slot;
  }

  /** Computed on first use, so that one buffer's contents can be made from any other's. */
  initial(slot: Slot): HostMemory {
    if (this.computing.includes(slot.name)) {
      const cycle = [...this.computing, slot.name].join(' → ');
      fail('input', `The initial contents of ${slot.name} depend on themselves: ${cycle}.`);
    }
    let memory = this.initials.get(slot);
    if (memory) return memory;
    this.initials.set(slot, (memory = HostMemory.allocate(slot.byteLength)));
    const { init } = slot.spec;
    this.computing.push(slot.name);
    const site = { path: [...slot.path, 'init'], warnings: this.warnings, job: this.job };
    if (init) fillMemory(slot, memory, compileContents(slot, init, this.initialScope, site));
    if (slot.view && !init)
      copyView(slot, { own: memory, whole: this.initial(this.get(slot.view.of)) }, 'own');
    for (const view of this.viewsOf(slot).filter(({ spec }) => spec.init))
      copyView(view, { own: this.initial(view), whole: memory }, 'whole');
    this.computing.pop();
    return memory;
  }

  /** What the name stands for after the last download. */
  contents(slot: Slot): HostMemory {
    return this.finals.get(slot) ?? this.initial(slot);
  }

  /** The host's copy, which read steps and the download write to. */
  host(slot: Slot): HostMemory {
    if (!this.finals.has(slot)) this.finals.set(slot, HostMemory.allocate(slot.byteLength));
    return this.finals.get(slot)!;
  }

  /** What write steps send, and read steps fill. */
  hostCopy(slot: Slot): HostMemory {
    return slot.received ? this.host(slot) : this.initial(slot);
  }

  /** Gives the buffers memory on the device, in place of any that they have. */
  allocate(guarded = false): void {
    const { runtime } = this.programs.main;
    this.resources.release();
    this.guards = guarded
      ? new GuardBands(runtime, this.freeBytes, withoutBandBefore(this.job))
      : undefined;
    const give = (slot: Slot, allocate: () => Buffer | Image) => {
      this.initial(slot);
      this.ownMemory.set(slot, (slot.memory = at(slot.path, allocate)));
    };
    for (const slot of this.slots.filter(({ view }) => !view)) {
      give(
        slot,
        () =>
          this.guards?.allocate(slot, this.resources) ??
          allocateDeclared(runtime, slot, this.resources),
      );
      const parent = { memory: slot.memory as Buffer, byteLength: slot.byteLength };
      for (const view of this.viewsOf(slot))
        give(view, () => allocateView(runtime, view, parent, this.resources));
    }
  }

  upload(recorder: Recorder): void {
    if (this.guards) recorder.working('Set the guard bands', () => this.guards!.arm());
    for (const [slot, memory] of this.ownMemory) {
      slot.memory = memory;
      if (slot.received) copyBytes(this.initial(slot), this.host(slot));
      if (slot.view || this.notUploaded.has(slot.name)) continue;
      this.transfer(slot, recorder, () =>
        memory instanceof Image
          ? recorder.queue.writeImage(memory, this.initial(slot))
          : recorder.queue.writeBuffer(memory, this.initial(slot)),
      );
    }
  }

  download(recorder: Recorder): void {
    for (const slot of this.slots) {
      if (!slot.output && !(slot.sent && slot.received)) continue;
      const target = this.host(slot);
      const memory = slot.memory!;
      this.transfer(slot, recorder, () =>
        memory instanceof Image
          ? recorder.queue.readImage(memory, target)
          : recorder.queue.readBuffer(memory, target),
      );
    }
  }

  /** Hands over the host's copies, which then outlive the job. */
  takeResults(): ResultBuffer[] {
    const results = this.slots.map((slot) => {
      const { name, type, shape, length, recast } = slot;
      const output = slot.output || this.finals.has(slot);
      const [initial, contents] = [this.initial(slot), this.contents(slot)];
      return {
        name,
        type,
        shape,
        length,
        output,
        initialised: !!(slot.spec.init ?? this.wholeOf(slot).spec.init) || undefined,
        recast,
        image: slot.image?.format,
        initial,
        contents,
      };
    });
    this.initials.clear();
    this.finals.clear();
    return results;
  }

  release(): void {
    for (const memory of [...this.initials.values(), ...this.finals.values()]) memory.release();
    this.resources.release();
  }

  private transfer(slot: Slot, recorder: Recorder, enqueue: () => Event) {
    const { name: label, byteLength: bytes, path } = slot;
    recorder.enqueuing();
    at(path, () => recorder.record(recorder.site({ label, bytes, path }), enqueue()));
  }
}

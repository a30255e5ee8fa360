import type { KernelFigures } from '../../../../shared/capture/model';
import {
  COPYING_LABEL,
  HOST_TRACK,
  HOST_TYPES,
  type Command,
} from '../../../../shared/trace/model';
import type { Geometry } from '../../../rules/model';
import { readArguments } from './arguments';
import { readFunctions, readGiven, type LoggedFunction } from './functions';
import type { Failure, SeenKernel, SeenLaunch, Unfinished } from './model';
import { SeenObjects } from './objects';
import { SeenPrograms } from './programs';
import { KINDS, readRecords, type Fields, type RecordType } from './records';
import { Timeline } from './timeline';

/** No real clock is within its first microsecond. rusticl's stamps are always 0, 1, 2 and 3. */
const LEAST_REAL_STAMP = 1000;
const MOST_FAILURES = 1000;
const MOST_UNFINISHED = 5;
const COLLECTING_LABEL = 'Capture reads times';
const USER_EVENT = { type: 'CL_COMMAND_USER', label: 'user event', queue: HOST_TRACK };

type Arguments = Pick<SeenLaunch, 'number' | 'args' | 'followsPointers' | 'before' | 'after'>;

/** A call that has not returned, or whose command has not ended. */
interface OpenCall {
  readonly does: LoggedFunction;
  readonly thread: number;
  readonly called: number;
  readonly subject: number;
  blocks?: boolean;
  command?: Command;
  device?: number;
  waits?: number[];
  launch?: Geometry & { kernel: SeenKernel; resized: boolean };
  /** From its return on. */
  row?: number;
  figures?: KernelFigures;
  number?: number;
}

/** Follows the logs of an application's processes, one after another. */
export class LogReader {
  readonly timeline = new Timeline();
  readonly objects = new SeenObjects();
  readonly programs = new SeenPrograms();
  readonly figures = new Map<string, KernelFigures>();
  readonly chosen = new Map<number, SeenLaunch>();
  readonly failures = new Map<string, Failure>();
  readonly extensions = new Set<string>();
  readonly notReplaced = new Set<string>();
  readonly commandsOn = new Map<number, number>();
  readonly unfinished: Unfinished = { calls: [], launches: [], launchCount: 0 };
  readonly names = new Set<string>();

  private process = { pid: 0, name: '', functions: [] as LoggedFunction[] };
  private readonly threads = new Map<number, string>();
  private readonly open = new Map<number, OpenCall>();
  private readonly arguments = new Map<number, Arguments & { chosen: boolean }>();
  /** Failed launches, whose arguments come after the failure. */
  private readonly refused = new Map<number, { call: OpenCall; code: number }>();
  private readonly failedBuilds = new Map<number, Failure>();
  private readonly userEvents = new Map<number, { row: number; made: number }>();
  /** The upper half of each device's first stamp. Whole stamps may have more than 53 bits. */
  private readonly epochs = new Map<number, number>();

  /** `several` says that threads are told apart by their process too. */
  constructor(private readonly several: boolean) {}

  read(path: string): void {
    readRecords(path, (type, fields) => this.readers[type](fields));
    for (const [id, call] of this.open) {
      if (call.row === undefined) {
        this.unfinished.calls.push(call.does.name);
        this.returned(id, call, call.called);
      }
      if (!call.launch || ++this.unfinished.launchCount > MOST_UNFINISHED) continue;
      this.unfinished.launches.push({ name: call.launch.kernel.name, number: call.number! });
    }
    this.open.clear();
    this.threads.clear();
    this.objects.ofProcess = [];
  }

  private trackOf(thread: number): string {
    if (!this.threads.has(thread)) {
      const { pid, name } = this.process;
      const own = thread === pid ? 'Main thread' : `Thread ${thread}`;
      this.threads.set(thread, this.several ? `${own} of ${name} ${pid}` : own);
    }
    return this.threads.get(thread)!;
  }

  private readCommand(fields: Fields, call: OpenCall): void {
    const { objects } = this;
    const { name: queue = 'Unknown queue', device = 0 } = objects.queues.get(fields.number()) ?? {};
    call.device = device;
    call.waits = fields.numbers().flatMap((event) => objects.alive.get(event)?.row ?? []);
    const type = call.does.commandType!;
    const where = {
      queue,
      device: objects.deviceNames.get(device),
      thread: this.trackOf(call.thread),
    };
    const kernel = objects.kernels.get(call.subject);
    if (!kernel) {
      const label = objects.alive.get(call.subject)?.label ?? call.does.name;
      call.command = { type, label, ...where, bytes: fields.number() || undefined };
      call.blocks = fields.flag();
      return;
    }
    const sizes = () => (fields.buffer[fields.at] ? fields.numbers() : void fields.at++);
    const [resized, offset, global = [], local] = [fields.flag(), sizes(), sizes(), sizes()];
    const preferredMultiple = objects.multiples.get(call.subject);
    call.launch = { kernel, resized, offset, global, local };
    call.command = { type, label: kernel.name, ...where, global, local, preferredMultiple };
  }

  private launchOf(id: number, { launch, device = 0, does }: OpenCall): SeenLaunch {
    const { chosen: _, ...given } = this.arguments.get(id)!;
    const task = does.name === 'clEnqueueTask';
    return { ...launch!, ...given, task, device: this.objects.devices.get(device) };
  }

  private count(call: OpenCall, { kernel, resized }: NonNullable<OpenCall['launch']>): void {
    const { name, replacedBy } = kernel;
    if (!this.figures.has(name))
      this.figures.set(name, { name, launches: 0, totalNs: 0, untimed: 0 });
    const figures = (call.figures = this.figures.get(name)!);
    call.number = ++figures.launches;
    figures.untimed!++;
    if (!replacedBy && !resized) return;
    figures.replaced ??= { source: 0, local: 0 };
    figures.replaced.source += Number(!!replacedBy);
    figures.replaced.local += Number(resized);
  }

  private span({ does, blocks, thread, called }: OpenCall, time: number): void {
    const type = blocks ? HOST_TYPES.wait : does.hostType;
    this.timeline.span({ type, label: does.name, queue: this.trackOf(thread) }, called, time);
  }

  private returned(id: number, call: OpenCall, time: number): void {
    const { does, command, device = 0, called, subject } = call;
    this.span(call, time);
    if (command) {
      call.row = this.timeline.add(command, device, called, time, call.waits!);
      this.commandsOn.set(device, (this.commandsOn.get(device) ?? 0) + 1);
      if (call.launch) this.count(call, call.launch);
      if (this.arguments.get(id)?.chosen) this.chosen.set(id, this.launchOf(id, call));
      return;
    }
    this.open.delete(id);
    const build = this.programs.builds.get(id);
    if (build) build.ns = time - called;
    if (does.name === 'clSetProgramSpecializationConstant') this.programs.specialised.add(subject);
    if (does.name === 'clCreateUserEvent')
      this.userEvents.set(id, {
        row: this.timeline.add(USER_EVENT, 0, called, time, []),
        made: time,
      });
    const event = does.name === 'clSetUserEventStatus' && this.userEvents.get(subject);
    if (event) this.timeline.time(event.row, event.made, event.made, event.made, called);
  }

  /** Gives the failure that stands for all that are alike in `key`. */
  private fail(key: unknown[], failure: Omit<Failure, 'count'>): Failure {
    const full = this.failures.size >= MOST_FAILURES;
    const exact = JSON.stringify([failure.call, failure.code, key]);
    const name = full && !this.failures.has(exact) ? `${failure.call} ${failure.code}` : exact;
    if (!this.failures.has(name)) this.failures.set(name, { ...failure, count: 0 });
    this.failures.get(name)!.count++;
    return this.failures.get(name)!;
  }

  private failLaunch(id: number, call: OpenCall, code: number): void {
    const launch = this.launchOf(id, call);
    const { kernel, global, local } = launch;
    this.fail([kernel.name, global, local], { call: call.does.name, code, kernel, launch });
    this.arguments.delete(id);
  }

  private readonly readers: Record<RecordType, (fields: Fields) => void> = {
    process: (fields) => {
      this.process = {
        pid: fields.number(),
        name: fields.text(),
        functions: readFunctions(fields),
      };
      this.names.add(this.process.name);
    },

    call: (fields) => {
      const [id, does] = [fields.number(), this.process.functions[fields.number()]!];
      const call = {
        does,
        thread: fields.number(),
        called: fields.number(),
        subject: fields.number(),
      };
      if (does.commandType) this.readCommand(fields, call);
      this.open.set(id, call);
    },

    return: (fields) => {
      const [id, failed, time] = [fields.number(), fields.flag(), fields.number()];
      // A forked child may return from its parent's call.
      const call = this.open.get(id);
      if (call && !failed) return this.returned(id, call, time);
      if (call) this.span(call, time);
      this.open.delete(id);
    },

    times: (fields) => {
      const [id, code, high, low] = [
        fields.number(),
        -fields.number(),
        fields.number(),
        fields.number(),
      ];
      const call = this.open.get(id);
      if (!call) return;
      this.open.delete(id);
      const { does, command, device = 0, row = -1, figures } = call;
      const launch = this.chosen.get(id);
      if (launch) launch.ended = !code;
      const { label } = command!;
      if (code) this.fail([label], { call: does.name, code, label, late: true });
      if (!high && low < LEAST_REAL_STAMP) return;
      if (!this.epochs.has(device)) this.epochs.set(device, high);
      const queued = (high - this.epochs.get(device)!) * 2 ** 32 + low;
      const submit = queued + fields.number();
      const [start, ns] = [submit + fields.number(), fields.number()];
      this.timeline.time(row, queued, submit, start, start + ns);
      if (launch) launch.ns = ns;
      if (!figures) return;
      figures.totalNs += ns;
      figures.untimed!--;
    },

    failure: (fields) => {
      const [id, does] = [fields.number(), this.process.functions[fields.number()]!];
      const [code, given] = [-fields.number() | 0, readGiven(fields, does)];
      const call = this.open.get(id);
      if (call?.launch && this.arguments.has(id)) return this.failLaunch(id, call, code);
      if (call?.launch) return void this.refused.set(id, { call, code });
      const { kernels, alive } = this.objects;
      const kernel = kernels.get(Number(given.K?.[0]));
      const sizes = given.M?.map((memory) => alive.get(Number(memory))?.size ?? NaN);
      const build = this.programs.builds.has(id) ? id : undefined;
      const key = [
        kernel?.name,
        given.i,
        given.p,
        given.t,
        build && this.programs.identityOf(build),
      ];
      const failure = this.fail(key, { call: does.name, code, given, kernel, sizes, build });
      if (build && failure.build === build) this.failedBuilds.set(build, failure);
    },

    arguments: (fields) => {
      const [id, number, chosen] = [fields.number(), fields.number(), fields.flag()];
      const followsPointers = fields.flag();
      const args = readArguments(fields, (memory) => this.objects.alive.get(memory)?.madeBy);
      this.arguments.set(id, { number, chosen, followsPointers, args, before: {}, after: {} });
      const refused = this.refused.get(id);
      if (refused) this.failLaunch(id, refused.call, refused.code);
      this.refused.delete(id);
    },

    data: (fields) => {
      const [given, memory] = [this.arguments.get(fields.number()), fields.number()];
      if (given) given[fields.flag() ? 'after' : 'before'][memory] = fields.text();
    },

    object: (fields) => {
      const [id, kind] = [fields.number(), KINDS[fields.number()]!];
      const { name } = this.process.functions[fields.number()]!;
      const row = this.open.get(id)?.row ?? this.userEvents.get(id)?.row;
      this.objects.add(id, kind, name, fields.number(), row === -1 ? undefined : row);
    },

    kernel: (fields) => {
      const [id, build] = [fields.number(), fields.number()];
      const [replacedBy, name] = [fields.flag() ? fields.text() : undefined, fields.text()];
      this.objects.kernels.set(id, { name, build, replacedBy });
      const built = this.programs.builds.get(build);
      if (built) built.kernel ??= name;
    },

    pause: (fields) => {
      const queue = this.trackOf(fields.number());
      const [from, to] = [fields.number(), fields.number()];
      const label = fields.flag() ? COLLECTING_LABEL : COPYING_LABEL;
      this.timeline.span({ type: HOST_TYPES.work, label, queue }, from, to);
    },

    buildLog: (fields) => {
      const failure = this.failedBuilds.get(fields.number());
      if (failure) failure.log = fields.text();
    },

    build: (fields) => {
      const { pid, functions } = this.process;
      this.programs.readBuild(fields, pid, (index) => functions[index]!.name);
    },
    program: (fields) => this.programs.readProgram(fields),
    header: (fields) => this.programs.readHeader(fields),
    binary: (fields) => this.programs.readBinary(fields),
    device: (fields) => this.objects.readDevice(fields),
    queue: (fields) => this.objects.readQueue(fields),
    gone: (fields) => this.objects.alive.delete(fields.number()),
    multiple: (fields) => this.objects.multiples.set(fields.number(), fields.number()),
    extension: (fields) => this.extensions.add(fields.text()),
    notReplaced: (fields) => this.notReplaced.add(fields.text()),
  };
}

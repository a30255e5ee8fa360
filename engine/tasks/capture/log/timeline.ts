import { LIMITS } from '../../../../shared/limits';
import { allocateTrace, TIME_COLUMNS } from '../../../../shared/trace/columns';
import type { ClockError, Command, Trace } from '../../../../shared/trace/model';
import { TraceBuilder } from '../../trace/files/builder';

/** Past this many kinds of command, their sizes are left out: a trace lists every kind at its head. */
const MOST_COMMANDS = 100_000;
/** How far a driver's stamp of a command's enqueuing may lie outside the call, in nanoseconds. */
const SLACK = 2000;

const FIELDS = ['command', 'device', 'called', 'returned', ...TIME_COLUMNS] as const;
const [COMMAND, DEVICE, CALLED, RETURNED, QUEUED] = [0, 1, 2, 3, 4];
const ROWS_A_PIECE = 2 ** 14;
/** The clocks' error is given for this many parts of a trace. */
const ERROR_PARTS = 64;

/** Gives equal commands one index. */
class Commands {
  readonly all: Command[] = [];
  private readonly indices = new Map<string, number>();

  indexOf(command: Command): number {
    const { type, label, queue, device, thread, bytes, global, local, untimed } = command;
    const key = `${type} ${queue} ${bytes} ${global} ${local} ${untimed} ${thread} ${label}`;
    const known = this.indices.get(key);
    if (known !== undefined) return known;
    if (this.all.length >= MOST_COMMANDS && (bytes || global || thread))
      return this.indexOf({ type, label, queue, device, untimed });
    this.indices.set(key, this.all.length);
    return this.all.push(command) - 1;
  }
}

/** The largest of the commands' errors in each part of the trace. */
function worstErrors(times: Float64Array, errors: Float32Array): ClockError[] {
  const length = Math.ceil((times.reduce((a, b) => Math.max(a, b), 0) + 1) / ERROR_PARTS);
  const worst = new Float64Array(ERROR_PARTS);
  for (let i = 0; i < times.length; i++) {
    const part = Math.max(0, Math.floor(times[i]! / length));
    worst[part] = Math.max(worst[part]!, errors[i]!);
  }
  return Array.from(worst, (ns, i) => ({ from: i * length, ns }))
    .filter(({ ns }) => ns > 0)
    .filter(({ ns }, i, all) => ns !== all[i - 1]?.ns);
}

/** Gathers the commands and the host's calls, and puts every device's clock on the host's axis. */
export class Timeline {
  length = 0;
  leftOut = 0;
  private readonly commands = new Commands();
  private readonly pieces: Float64Array[] = [];
  private readonly waits: number[] = [];
  private readonly hostCommands = new Commands();
  private readonly host = new TraceBuilder(LIMITS.traceSpans);
  private origin = Infinity;

  private get(row: number, field: number): number {
    return this.pieces[Math.floor(row / ROWS_A_PIECE)]![
      (row % ROWS_A_PIECE) * FIELDS.length + field
    ]!;
  }

  private set(row: number, field: number, ...values: number[]): void {
    const piece = this.pieces[Math.floor(row / ROWS_A_PIECE)]!;
    piece.set(values, (row % ROWS_A_PIECE) * FIELDS.length + field);
  }

  /** It is untimed until `time` is called. Gives its row, or -1 past the limit. */
  add(command: Command, device: number, called: number, returned: number, waits: number[]): number {
    if (this.length === LIMITS.traceCommands) return (this.leftOut++, -1);
    const row = this.length++;
    if (row % ROWS_A_PIECE === 0) this.pieces.push(new Float64Array(ROWS_A_PIECE * FIELDS.length));
    this.set(row, COMMAND, this.commands.indexOf(command), device, called, returned, NaN);
    for (const awaited of waits) this.waits.push(row, awaited);
    return row;
  }

  /** By its device's clock. Device 0 is the host. */
  time(row: number, queued: number, submit: number, start: number, end: number): void {
    if (row >= 0) this.set(row, QUEUED, queued, submit, start, end);
  }

  span(command: Command, from: number, to: number): void {
    this.origin = Math.min(this.origin, from);
    if (this.host.length < LIMITS.traceSpans)
      this.host.add(this.hostCommands.indexOf(command), from, from, from, to);
  }

  /**
   * A command is queued during its call, which bounds the offset between the two clocks. Clocks
   * drift, so a run of commands shares an offset for as long as one suits them all.
   */
  private offsets(): [offsets: Float64Array, errors: Float32Array] {
    const [offsets, errors] = [new Float64Array(this.length), new Float32Array(this.length)];
    const runs = new Map<number, { least: number; most: number; rows: number[] }>();
    const close = (device: number) => {
      const { least, most, rows } = runs.get(device)!;
      for (const row of rows) {
        offsets[row] = Math.round((least + most) / 2);
        errors[row] = Math.ceil((most - least) / 2);
      }
      runs.delete(device);
    };
    for (let row = 0; row < this.length; row++) {
      const [device, queued] = [this.get(row, DEVICE), this.get(row, QUEUED)];
      if (!device || Number.isNaN(queued)) continue;
      const least = this.get(row, CALLED) - queued - SLACK;
      const most = this.get(row, RETURNED) - queued + SLACK;
      const earlier = runs.get(device);
      if (earlier && (least > earlier.most || most < earlier.least)) close(device);
      if (!runs.has(device)) runs.set(device, { least, most, rows: [] });
      const run = runs.get(device)!;
      [run.least, run.most] = [Math.max(run.least, least), Math.min(run.most, most)];
      run.rows.push(row);
    }
    for (const device of [...runs.keys()]) close(device);
    return [offsets, errors];
  }

  finish(): Trace {
    const { commands, origin } = this;
    const trace = allocateTrace(this.length, commands.all);
    const [offsets, errors] = this.offsets();
    for (let row = 0; row < this.length; row++) {
      const [command, timed] = [this.get(row, COMMAND), !Number.isNaN(this.get(row, QUEUED))];
      trace.command[row] = timed
        ? command
        : commands.indexOf({ ...commands.all[command]!, untimed: true });
      TIME_COLUMNS.forEach((column, i) => {
        const time = timed ? this.get(row, QUEUED + i) + offsets[row]! : this.get(row, CALLED);
        trace[column][row] = time - origin;
      });
    }
    const host = { ...this.host.finish(), commands: this.hostCommands.all };
    for (const times of TIME_COLUMNS.map((column) => host[column]))
      for (let i = 0; i < times.length; i++) times[i]! -= origin;
    const clockErrors = worstErrors(trace.queued, errors);
    return {
      ...trace,
      host,
      ...(clockErrors.length > 0 && { clockErrors }),
      ...(this.waits.length > 0 && { waits: Uint32Array.from(this.waits) }),
    };
  }
}

import { LIMITS } from '../../../../shared/limits';
import { fail, formatPath } from '../../../../shared/problem';
import { search } from '../../../../shared/search';
import type { Recording } from '../../../../shared/trace/file';
import { MOST_NS, numberOf, TraceBuilder, type ChromeEvent, type Importer } from './builder';
import { headerSchema, HOST_PID, TRACE_VERSION, type Header } from './header';
import { LineReader, type OwnEvent } from './lines';

function readHeader(args: ChromeEvent['args']): Header {
  if (numberOf(args?.version) > TRACE_VERSION) {
    fail(
      'input',
      `it has format version ${args!.version}, and this CL Workbench reads up to version ${TRACE_VERSION}. Update CL Workbench to open it`,
    );
  }
  const { data, error } = headerSchema.safeParse(args);
  const where = formatPath(error?.issues[0]!.path.map(String) ?? []);
  return data ?? fail('input', `its first event is damaged, at "${where}"`);
}

const isPass = (pass: unknown): pass is number[] =>
  Array.isArray(pass) &&
  pass.length <= LIMITS.jobDepth &&
  pass.every((count) => Number.isInteger(count) && count >= 0 && count <= LIMITS.commands);

/** Reads what `writeChromeTrace` wrote, and loses nothing of it. */
export class OwnImporter implements Importer {
  private readonly header: Header;
  private readonly device = new TraceBuilder();
  private readonly host = new TraceBuilder(LIMITS.traceSpans);
  /** The events' ids in the file, ascending. They are no longer indices if one has been lost. */
  private readonly ids: number[] = [];
  private readonly waits: number[] = [];
  private readonly lines = new LineReader();

  constructor({ args }: ChromeEvent) {
    this.header = readHeader(args);
    for (const command of this.header.commands) this.device.commands.push(command);
    for (const command of this.header.hostCommands) this.host.commands.push(command);
  }

  add({ ph, pid, ts, dur, args }: ChromeEvent): boolean {
    if (ph !== 'X') return true;
    return this.take({
      pid,
      start: Math.round(numberOf(ts) * 1000),
      duration: Math.round(numberOf(dur) * 1000),
      command: numberOf(args?.command),
      queuedNs: Math.round(numberOf(args?.queued_ns ?? 0)),
      submittedNs: Math.round(numberOf(args?.submitted_ns ?? 0)),
      id: args?.id,
      after: args?.after,
      pass: args?.pass,
    });
  }

  /** Takes the events from `from` on for as long as they are plain, and gives the place after. */
  addLines(bytes: Buffer, from: number, onUnusable: () => void): number {
    return this.lines.read(bytes, from, (event) => this.take(event) || onUnusable());
  }

  private take(event: OwnEvent): boolean {
    const { command, pass } = event;
    const builder = event.pid === HOST_PID ? this.host : this.device;
    const start = event.start - this.header.shift;
    const submit = start - event.submittedNs;
    const queued = submit - event.queuedNs;
    const end = start + event.duration;
    const sound = end >= start && Math.abs(queued) < MOST_NS && Math.abs(end) < MOST_NS;
    if (!sound || !builder.commands[command]) return false;
    if (builder === this.device) this.link(event.id, event.after);
    builder.add(command, queued, submit, start, end);
    if (isPass(pass)) builder.setPass(pass);
    return true;
  }

  private link(id: unknown, after: unknown): void {
    if (typeof id !== 'number') return;
    const { ids } = this;
    if (Array.isArray(after))
      for (const awaited of after) {
        const index =
          ids[awaited] === awaited ? awaited : search(0, ids.length, (i) => ids[i]! >= awaited);
        if (index < ids.length && ids[index] === awaited)
          this.waits.push(this.device.length, index);
      }
    ids[this.device.length] = id;
  }

  finish(): Recording {
    const { subject, device, computeUnits, clock, clockScale, clockErrors } = this.header;
    const trace = {
      ...this.device.finish(clock),
      ...(clockScale && { clockScale }),
      ...(clockErrors && { clockErrors }),
      ...(this.waits.length > 0 && { waits: Uint32Array.from(this.waits) }),
      ...(this.host.length > 0 && { host: this.host.finish(clock) }),
    };
    return { subject, device, computeUnits, trace };
  }
}

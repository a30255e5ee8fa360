import * as z from 'zod';
import type { ListedDevice } from '../device/model';
import { baseName } from '../paths';
import { timeSourceShape } from './clock';
import { allocateTrace, eventsBetween } from './columns';
import type { Command, Trace } from './model';

/** A trace, with what a reader must know of where it came from. */
export interface Recording {
  readonly trace: Trace;
  /** The job's name, or the traced program's. */
  readonly subject?: string;
  readonly device?: string;
  readonly computeUnits?: number;
}

export interface OpenedTrace extends Recording {
  /** What was wrong with the file, a sentence each. */
  readonly warnings: readonly string[];
}

export type TraceOrigin = Omit<OpenedTrace, 'trace'>;

export interface OpenProgress {
  /** How much of the file has been read. */
  readonly share: number;
  /** The next piece of the trace. */
  readonly events?: Trace;
}

/** `heat` for `/jobs/heat.clwb.json`, `heat.cl` or `heat.trace.json`. */
export const subjectOf = (path: string): string =>
  baseName(path).replace(/(?:\.clwb|\.trace)?\.\w+(?:\.gz)?$/i, '');

export function recordingOf(trace: Trace, jobPath: string, device?: ListedDevice): Recording {
  const { name, computeUnits } = device ?? {};
  return { trace, subject: subjectOf(jobPath), device: name, computeUnits };
}

export const TRACE_FORMATS = {
  chrome: { title: 'Chrome trace', extension: 'json' },
  csv: { title: 'CSV', extension: 'csv' },
} as const;
export type TraceFormat = keyof typeof TRACE_FORMATS;

/** Whether a file of this name is worth looking into for a trace. */
export const mayBeTrace = (path: string): boolean =>
  /\.(json|trace)(\.gz)?$/i.test(path) && !/\.clwb\.json$/i.test(path);

const sizes = z.array(z.int().min(0)).max(3);

export const commandSchema: z.ZodType<Command> = z.looseObject({
  type: z.string(),
  label: z.string(),
  queue: z.string(),
  device: z.string().optional(),
  thread: z.string().optional(),
  bytes: z.number().min(0).optional(),
  global: sizes.optional(),
  local: sizes.optional(),
  path: z.array(z.union([z.string(), z.number()])).optional(),
  args: z.record(z.string(), z.string()).optional(),
  work: z.object({ bytes: z.number(), flops: z.number() }).partial().optional(),
  preferredMultiple: z.int().min(0).optional(),
  untimed: z.boolean().optional(),
});

export const originShape = {
  subject: z.string().optional(),
  device: z.string().optional(),
  computeUnits: z.int().min(0).optional(),
};

export const clockErrorsSchema = z.array(z.object({ from: z.number(), ns: z.number().min(0) }));

const columnsSchema = z.object({
  commands: z.array(commandSchema),
  command: z.instanceof(Uint32Array),
  queued: z.instanceof(Float64Array),
  submit: z.instanceof(Float64Array),
  start: z.instanceof(Float64Array),
  end: z.instanceof(Float64Array),
  waits: z.instanceof(Uint32Array).optional(),
  passes: z.array(z.instanceof(Uint32Array)).optional(),
  clockErrors: clockErrorsSchema.optional(),
  ...timeSourceShape,
});

export const traceSchema: z.ZodType<Trace> = columnsSchema.extend({
  host: columnsSchema.optional(),
});

/** Pieces that `joinTraces` makes whole again, so that no one message holds up a process. */
export function* piecesOf({ host, ...trace }: Trace, most: number): Generator<Trace> {
  for (let from = 0; from === 0 || from < trace.command.length; from += most) {
    const piece = eventsBetween(trace, from, from + most);
    yield from ? { ...piece, commands: [], waits: undefined, clockErrors: undefined } : piece;
  }
  if (host)
    for (const piece of piecesOf(host, most))
      yield { ...allocateTrace(0, [], trace.clock), host: piece };
}

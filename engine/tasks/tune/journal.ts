import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import * as z from 'zod';
import { fail } from '../../../shared/problem';
import {
  formatConfiguration,
  configurationSchema,
  trialSchema,
  finalistSchema,
  turnsSchema,
  type Trial,
} from '../../../shared/tune/model';
import { writeWhole } from '../../data/files';
import { onceFreeSync } from '../../data/held';

export const JOURNAL_VERSION = 1;
const KEPT_JOURNALS = 200;

const headerSchema = z.object({
  version: z.literal(JOURNAL_VERSION),
  job: z.string(),
  device: z.string(),
  /** With no `expect`, the configuration whose outputs the others were held to. */
  standard: configurationSchema.optional(),
});
export type JournalHeader = z.infer<typeof headerSchema>;

/** The time of the job as it stood, which was with `params`. */
const baselineSchema = z.object({
  baselineNs: z.number(),
  intervalNs: z.tuple([z.number(), z.number()]).readonly().optional(),
  params: configurationSchema.optional(),
  identities: trialSchema.shape.identities,
});
export type BaselineEntry = z.infer<typeof baselineSchema>;

const entrySchema = z.union([
  z.object({
    // 0 stands for a trial that was saved without its number.
    trial: trialSchema
      .extend({ number: z.number().default(0) })
      .refine(({ outcome, medianNs }) => (outcome === 'ok') === (medianNs !== undefined)),
    /** The seconds that a run was allowed. */
    timeout: z.number(),
  }),
  z.object({ finalists: z.array(finalistSchema).readonly(), turns: turnsSchema.optional() }),
  baselineSchema,
]);
export type JournalEntry = z.infer<typeof entrySchema>;

function jsonIn(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}

/** By their numbers. A later entry for the same configuration replaces the earlier one. */
export function trialsIn(entries: readonly JournalEntry[]): Trial[] {
  const trials = entries.flatMap((entry) => ('trial' in entry ? [entry.trial] : []));
  const latest = new Map(trials.map((trial) => [formatConfiguration(trial.params), trial]));
  return [...latest.values()].sort((a, b) => a.number - b.number);
}

/** A trial that was saved without a number gets that of its place. */
function numbered(entries: JournalEntry[]): JournalEntry[] {
  const places = new Map<string, number>();
  for (const entry of entries) {
    if (!('trial' in entry) || entry.trial.number) continue;
    const name = formatConfiguration(entry.trial.params);
    if (!places.has(name)) places.set(name, places.size + 1);
    entry.trial.number = places.get(name)!;
  }
  return entries;
}

/** The saved results of one search: a header, then a line of JSON for each thing as it happened. */
export class Journal {
  constructor(readonly path: string) {}

  read(): { header: JournalHeader; entries: JournalEntry[] } | undefined {
    const { path } = this;
    if (!fs.existsSync(path)) return undefined;
    // What follows the last line feed was being written when the process was killed.
    const [first, ...rest] = fs.readFileSync(path, 'utf8').split('\n').slice(0, -1).map(jsonIn);
    const hints = ['Start afresh (--fresh) to set the file aside.'];
    const version = z.object({ version: z.number() }).safeParse(first).data?.version ?? 0;
    if (version > JOURNAL_VERSION) {
      const message = `The saved results in ${path} have format version ${version}, and this CL Workbench reads up to version ${JOURNAL_VERSION}.`;
      fail('input', message, { hints });
    }
    const damaged = (line: number) =>
      fail('input', `The saved results in ${path} are damaged at line ${line}.`, { hints });
    return {
      header: headerSchema.safeParse(first).data ?? damaged(1),
      entries: numbered(
        rest.map((value, i) => entrySchema.safeParse(value).data ?? damaged(i + 2)),
      ),
    };
  }

  /** Starts an empty journal. One that was there is kept beside it, as `.old`. */
  begin(header: JournalHeader): void {
    const folder = dirname(this.path);
    fs.mkdirSync(folder, { recursive: true });
    if (fs.existsSync(this.path)) onceFreeSync(() => fs.renameSync(this.path, `${this.path}.old`));
    writeWhole(this.path, `${JSON.stringify(header)}\n`);

    const age = (path: string) => -(fs.statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0);
    const all = fs
      .readdirSync(folder)
      .filter((name) => /\.jsonl(\.old)?$/.test(name))
      .map((name) => join(folder, name));
    const oldest = all.sort((a, b) => age(a) - age(b)).slice(KEPT_JOURNALS);
    for (const path of oldest) fs.rmSync(path, { force: true });
  }

  /** Cuts off a half-written line, so that the next one stands alone. */
  resume(): void {
    fs.truncateSync(this.path, fs.readFileSync(this.path).lastIndexOf('\n') + 1);
  }

  append(entry: JournalEntry): void {
    fs.appendFileSync(this.path, `${JSON.stringify(entry)}\n`);
  }
}

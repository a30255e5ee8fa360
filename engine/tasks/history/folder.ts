import { createHash } from 'node:crypto';
import * as fs from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import * as z from 'zod';
import { formatBytes, formatCount } from '../../../shared/format';
import { withPlainLineEnds } from '../../../shared/history/diff';
import {
  ENTRY_KINDS,
  entrySchema,
  HISTORY_VERSION as version,
  type Entry,
  labelSchema,
  type History,
  type Label,
  type Version,
} from '../../../shared/history/model';
import { moveJob } from '../../../shared/job/move';
import { isJobFile, JOB_SUFFIX } from '../../../shared/job/schema';
import { LIMITS } from '../../../shared/limits';
import { relativePath, withSuffix } from '../../../shared/paths';
import { fail, problemsOf, asWarning, type Problem } from '../../../shared/problem';
import { readStored } from '../../../shared/stored';
import { writeWhole } from '../../data/files';
import type { Engine } from '../../pipeline';
import { Documents, explainFileErrors } from '../../source/documents';

const ENTRY = { what: 'a history entry', version, schema: entrySchema };
const textsSchema = z.object({ texts: z.record(z.string(), z.string()).optional() });
const TEXTS = { ...ENTRY, schema: textsSchema };

const LABEL = { ...ENTRY, what: "an entry's name and note", schema: labelSchema };

const hash = (text: string) => createHash('sha256').update(text).digest('hex').slice(0, 16);

export function digestOf(files: Version): string {
  const paths = Object.keys(files).sort();
  return hash(JSON.stringify(paths.map((path) => [path, withPlainLineEnds(files[path]!)])));
}

interface HistoryFile {
  readonly id: number;
  /** An entry's kind, `texts`, `label` or `pin`. */
  readonly part: string;
  readonly path: string;
}

const isEntry = ({ part }: HistoryFile) => (ENTRY_KINDS as readonly string[]).includes(part);

/**
 * One job's history: `12.bench.json`, `12.texts.json`, perhaps `12.label.json` and, for the baseline,
 * an empty `12.pin`. Only a label or a move of the job rewrites a file, so the app and `clwb` need no
 * lock, and damage costs one entry.
 */
export class HistoryFolder {
  readonly path: string;
  /** Absolute. The file need not exist. */
  readonly job: string;
  private readonly jobFolder: string;

  constructor({ dataFolder }: Pick<Engine, 'dataFolder'>, file: string) {
    // The window runs a bare source through the job that would stand beside it.
    const job = resolve(isJobFile(file) ? file : withSuffix(file, JOB_SUFFIX));
    this.path = join(dataFolder, 'history', hash(job));
    this.job = job;
    this.jobFolder = dirname(job);
  }

  list(): History {
    const stored = this.stored();
    const problems: Problem[] = [];
    const readable = <T>(read: () => T): T | undefined => {
      try {
        return read();
      } catch (error) {
        problems.push(asWarning(problemsOf(error)[0]!));
      }
    };
    const entries = stored.filter(isEntry).flatMap((file) => {
      const entry = readable(() => this.read(file));
      return entry ? { ...entry, ...readable(() => this.labelOf(file.id)) } : [];
    });
    const pin = stored.find(({ part }) => part === 'pin');
    return { entries, pinned: entries.find(({ id }) => id === pin?.id)?.id, problems };
  }

  entry(id: number): Entry {
    const file = this.stored().find((file) => file.id === id && isEntry(file));
    return file ? this.read(file) : fail('input', `This job's history has no entry ${id}.`);
  }

  /** By absolute path. */
  version(id: number): Version {
    this.entry(id);
    const path = join(this.path, `${id}.texts.json`);
    const { texts } = readStored(new Documents().read(path), path, TEXTS);
    const limit = formatBytes(LIMITS.historyTextBytes);
    if (!texts) fail('input', `The files of entry ${id} were over ${limit}, and were not kept.`);
    return Object.fromEntries(
      Object.entries(texts).map(([name, text]) => [resolve(this.jobFolder, name), text]),
    );
  }

  add(facts: Omit<Entry, 'id' | 'time' | 'digest'>, files: Version): Entry {
    const texts = fitsHistory(files) ? this.byName(files) : undefined;
    return this.changing(() => {
      fs.mkdirSync(this.path, { recursive: true });
      const earlier = this.stored();
      const id = this.claim(earlier, JSON.stringify({ version, texts }));
      const time = new Date().toISOString();
      const entry = entrySchema.parse({ ...facts, id, time, digest: digestOf(files) });
      const path = join(this.path, `${id}.${entry.kind}.json`);
      writeWhole(path, JSON.stringify({ version, ...entry }));
      this.prune(earlier, entry.kind);
      return entry;
    });
  }

  /** Changes what is given. An empty text takes the name or the note away. */
  label(id: number, { name, note }: Label): void {
    this.entry(id);
    const old = this.labelOf(id);
    const label = {
      name: (name ?? old.name)?.replace(/\s+/g, ' ').trim() || undefined,
      note: (note ?? old.note)?.trim() || undefined,
    };
    checkLabel(label);
    this.changing(() => {
      if (!label.name && !label.note) return fs.rmSync(this.labelPath(id), { force: true });
      writeWhole(this.labelPath(id), JSON.stringify({ version, ...label }));
    });
  }

  /** With no id, leaves the job without a baseline. */
  pin(id?: number): void {
    if (id !== undefined) this.entry(id);
    this.changing(() => {
      this.delete(({ part }) => part === 'pin');
      if (id !== undefined) fs.writeFileSync(join(this.path, `${id}.pin`), '');
    });
  }

  remove(ids: readonly number[]): void {
    this.changing(() => this.delete(({ id }) => ids.includes(id)));
  }

  /**
   * Gives the history to `target`, with each version as it would be after `move`, so that a restore
   * brings no old name back. What an earlier job of that name left is set aside.
   */
  handOver(target: HistoryFolder, move: (path: string) => string, { keep = false } = {}): void {
    const stored = this.stored();
    if (!fs.statSync(this.path, { throwIfNoEntry: false })?.isDirectory()) return;
    const versions = stored.flatMap(({ id, part }) => {
      const old = part === 'texts' ? this.readableVersion(id) : undefined;
      if (!old) return [];
      const moved = Object.entries(old).map(([path, text]) =>
        path === this.job
          ? [target.job, moveJob(text, path, target.job, move)]
          : [move(path), text],
      );
      const texts = target.byName(Object.fromEntries(moved));
      return isDeepStrictEqual(texts, this.byName(old)) ? [] : { id, texts };
    });
    this.changing(() => {
      if (target.path !== this.path) {
        if (fs.existsSync(target.path)) fs.renameSync(target.path, `${target.path}.${Date.now()}`);
        if (keep) fs.cpSync(this.path, target.path, { recursive: true });
        else fs.renameSync(this.path, target.path);
      }
      for (const { id, texts } of versions)
        writeWhole(join(target.path, `${id}.texts.json`), JSON.stringify({ version, texts }));
    });
  }

  private labelPath(id: number): string {
    return join(this.path, `${id}.label.json`);
  }

  private labelOf(id: number): Label {
    const path = this.labelPath(id);
    return fs.existsSync(path) ? readStored(new Documents().read(path), path, LABEL) : {};
  }

  private readableVersion(id: number): Version | undefined {
    try {
      return this.version(id);
    } catch {
      return undefined;
    }
  }

  private byName(files: Version): Record<string, string> {
    return Object.fromEntries(
      Object.entries(files).map(([path, text]) => [relativePath(this.jobFolder, path), text]),
    );
  }

  /** Newest first. */
  private stored(): HistoryFile[] {
    const names = fs.existsSync(this.path) ? this.changing(() => fs.readdirSync(this.path)) : [];
    return names
      .flatMap((name) => {
        const [, id, part] = /^(\d+)\.(\w+)(?:\.json)?$/.exec(name) ?? [];
        return part ? { id: Number(id), part, path: join(this.path, name) } : [];
      })
      .sort((a, b) => b.id - a.id);
  }

  private read({ path, id }: HistoryFile): Entry {
    return { ...readStored(new Documents().read(path), path, ENTRY), id };
  }

  /** Whoever creates an id's file of texts has that id. */
  private claim(earlier: readonly HistoryFile[], texts: string): number {
    for (let id = (earlier[0]?.id ?? 0) + 1; ; id++) {
      try {
        fs.writeFileSync(join(this.path, `${id}.texts.json`), texts, { flag: 'wx' });
        return id;
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
      }
    }
  }

  /** Each kind has its own limit, so that an afternoon of runs can't push out the measurements. */
  private prune(earlier: readonly HistoryFile[], kind: string): void {
    const marks = earlier.filter(({ part }) => part === 'pin' || part === 'label');
    const kept = new Set(marks.map(({ id }) => id));
    const ofKind = earlier.filter(({ id, part }) => part === kind && !kept.has(id));
    for (const file of ofKind.slice(LIMITS.historyEntries - 1)) {
      try {
        this.read(file);
        this.delete(({ id }) => id === file.id, earlier);
      } catch {
        // What can't be read may be a newer version's, and is not ours to delete.
      }
    }
  }

  private delete(
    chosen: (file: HistoryFile) => boolean,
    among: readonly HistoryFile[] = this.stored(),
  ): void {
    for (const { path } of among.filter(chosen)) fs.rmSync(path, { force: true });
  }

  private changing<T>(action: () => T): T {
    return explainFileErrors(`Can't use the history in ${this.path}`, action);
  }
}

export const fitsHistory = (files: Version): boolean =>
  Object.values(files).reduce((sum, text) => sum + Buffer.byteLength(text), 0) <=
  LIMITS.historyTextBytes;

export function checkLabel({ name = '', note = '' }: Label): void {
  const check = (what: string, { length }: string, limit: number) =>
    length <= limit ||
    fail(
      'input',
      `The ${what} has ${formatCount(length)} characters, over the limit of ${formatCount(limit)}.`,
    );
  check('name', name, LIMITS.historyNameLength);
  check('note', note, LIMITS.historyNoteLength);
}

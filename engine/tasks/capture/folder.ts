import { createHash } from 'node:crypto';
import * as fs from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import * as z from 'zod';
import { kernelFiguresSchema, MANIFEST_FILE, TRACE_FILE } from '../../../shared/capture/model';
import type { CaptureReport } from '../../../shared/capture/model';
import { fail, type Problem } from '../../../shared/problem';
import { readStored } from '../../../shared/stored';
import type { Finding } from '../../../shared/trace/findings';
import { writeWhole } from '../../data/files';
import { explainFileErrors } from '../../source/documents';

export const MANIFEST_VERSION = 1;
/** Where the library records, until the capture is written. */
const RECORDING = '.recording';

const inside = z.string().refine((path) => !/^[\\/]|:|(^|[\\/])\.\.([\\/]|$)/.test(path));
const key = z.string().regex(/^[\da-f]{16}$/);

/** What `--replace` must know of a job as it was captured. */
const jobEntrySchema = z.object({
  file: inside,
  launch: z.int(),
  /** By which the library knows its build, and its source alone. */
  keys: z.array(key),
  sourceKey: key.optional(),
  /** Of the program as the application gave it, and of its files alone. Empty once replaced. */
  programHash: z.string(),
  filesHash: z.string(),
  /** What each argument is, as far as the application's bytes depend on it. */
  signature: z.array(z.string()),
  dimensions: z.int(),
  local: z.array(z.int()).optional(),
  /** Of each `__local` argument, and 0 for the others. */
  localBytes: z.array(z.int()),
});
export type JobEntry = z.infer<typeof jobEntrySchema>;

const said = z.looseObject({ message: z.string() });

const manifestSchema = z.object({
  version: z.literal(MANIFEST_VERSION),
  command: z.array(z.string()),
  startedIn: z.string(),
  exitCode: z.int(),
  signal: z.string().optional(),
  kernels: z.array(kernelFiguresSchema.extend({ jobs: z.array(jobEntrySchema) })),
  /** Their files are relative to the folder. */
  problems: z.array(said.extend({ file: inside.optional() }) as unknown as z.ZodType<Problem>),
  findings: z.array(said as unknown as z.ZodType<Finding>),
  /** Each file that was written, with the hash of a text or the size of data. */
  files: z.record(inside, z.union([z.string(), z.number()])),
});
export type Manifest = z.infer<typeof manifestSchema>;

export const hashOf = (contents: string | Uint8Array): string =>
  createHash('sha256').update(contents).digest('hex').slice(0, 32);

export function readManifest(folder: string): Manifest {
  const file = join(folder, MANIFEST_FILE);
  if (!fs.existsSync(file))
    fail('input', `${folder} is no capture's folder: it has no ${MANIFEST_FILE}.`);
  const text = explainFileErrors(`Can't read ${file}`, () => fs.readFileSync(file, 'utf8'));
  return readStored(text, file, {
    what: 'a capture',
    version: MANIFEST_VERSION,
    schema: manifestSchema,
  });
}

/** What a capture's folder says of it, with whole paths. */
export function reportOf(folder: string, manifest: Manifest): Omit<CaptureReport, 'status'> {
  const { command, startedIn, exitCode, signal, findings, files } = manifest;
  return {
    ...{ folder, command, startedIn, exitCode, signal, findings },
    trace: TRACE_FILE in files ? join(folder, TRACE_FILE) : undefined,
    problems: manifest.problems.map((found) => ({
      ...found,
      file: found.file && join(folder, found.file),
    })),
    kernels: manifest.kernels.map(({ jobs, ...figures }) => ({
      ...figures,
      jobs: jobs.map(({ file }) => join(folder, file)),
      jobLaunches: jobs.map(({ launch }) => launch),
    })),
  };
}

function filesIn(folder: string, under = ''): string[] {
  return fs.readdirSync(join(folder, under), { withFileTypes: true }).flatMap((entry) => {
    if (!under && entry.name === RECORDING) return [];
    return entry.isDirectory() ? filesIn(folder, `${under}${entry.name}/`) : under + entry.name;
  });
}

/** The folder that a capture is written to. */
export class CaptureFolder {
  readonly path: string;
  readonly recording: string;
  private readonly isNew: boolean;
  private readonly files: Manifest['files'] = {};
  /** In lower case, since the folder may move to a system that ignores it. */
  private readonly taken = new Set<string>();

  /** Takes a new or an empty folder, or an earlier capture in which nothing was changed. */
  constructor(path: string) {
    this.path = resolve(path);
    this.recording = join(this.path, RECORDING);
    this.isNew = !fs.existsSync(this.path);
    explainFileErrors(`Can't write ${this.path}`, () => {
      fs.mkdirSync(this.path, { recursive: true });
      this.earlierFiles();
      this.discardRecording();
      fs.mkdirSync(this.recording);
    });
  }

  private earlierFiles(): string[] {
    const present = filesIn(this.path);
    if (!present.length) return [];
    const hints = ['Name a new folder, or empty this one.'];
    if (!present.includes(MANIFEST_FILE))
      fail('input', `${this.path} is not empty, and is no capture.`, { hints });
    const { files } = readManifest(this.path);
    const { mtimeMs: finished } = fs.statSync(join(this.path, MANIFEST_FILE));
    const changed = present.find((name) => {
      const [path, was] = [join(this.path, name), files[name]];
      if (typeof was === 'string') return hashOf(fs.readFileSync(path)) !== was;
      const { size, mtimeMs } = fs.statSync(path);
      return name !== MANIFEST_FILE && (size !== was || mtimeMs > finished);
    });
    if (!changed) return present;
    const message = `${this.path} holds a capture in which ${changed} was changed or added. A new one would lose that.`;
    return fail('input', message, { hints });
  }

  /** Removes the earlier capture, once there is a new one to take its place. */
  clear(): void {
    const tops = new Set(this.earlierFiles().map((name) => name.split('/')[0]!));
    for (const name of tops) fs.rmSync(join(this.path, name), { recursive: true });
  }

  discardRecording(): void {
    fs.rmSync(this.recording, { recursive: true, force: true, maxRetries: 3 });
  }

  /** Leaves nothing behind of a capture that came to nothing. */
  close(): void {
    this.discardRecording();
    if (this.isNew && fs.existsSync(this.path) && !fs.readdirSync(this.path).length)
      fs.rmdirSync(this.path);
  }

  /** `STEM.END`, or `STEM-2.END` if that is taken. */
  freeName(stem: string, end: string): string {
    for (let i = 1; ; i++) {
      const name = `${stem}${i > 1 ? `-${i}` : ''}${end}`;
      if (this.taken.has(name.toLowerCase())) continue;
      this.taken.add(name.toLowerCase());
      return name;
    }
  }

  pathOf = (name: string): string => join(this.path, name);

  private place(name: string): string {
    const path = this.pathOf(name);
    explainFileErrors(`Can't write ${path}`, () =>
      fs.mkdirSync(dirname(path), { recursive: true }),
    );
    return path;
  }

  write(name: string, contents: string | Uint8Array): void {
    writeWhole(this.place(name), contents);
    this.files[name] = hashOf(contents);
  }

  remove(name: string): void {
    fs.rmSync(this.pathOf(name), { force: true });
    delete this.files[name];
  }

  /** Moves a file of the recording into the capture. */
  keep(recorded: string, name: string): void {
    const path = this.place(name);
    explainFileErrors(`Can't write ${path}`, () =>
      fs.renameSync(join(this.recording, recorded), path),
    );
    this.files[name] = fs.statSync(path).size;
  }

  finish(contents: Omit<Manifest, 'version' | 'files'>): Manifest {
    const problems = contents.problems.map(({ file, ...found }): Problem => {
      const name = file && relative(this.path, file).replaceAll('\\', '/');
      return name && name in this.files ? { ...found, file: name } : found;
    });
    const manifest = {
      version: MANIFEST_VERSION,
      ...contents,
      problems,
      files: this.files,
    } as const;
    writeWhole(this.pathOf(MANIFEST_FILE), `${JSON.stringify(manifest, null, 2)}\n`);
    return manifest;
  }
}

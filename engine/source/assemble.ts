import { resolve } from 'node:path';
import { at, type JobPath } from '../../shared/problem';
import type { ProgramSource } from '../protocol/requests';
import type { Documents } from './documents';
import { HostMap, isEmbedded, readSources } from './embedded';
import { findIncludes, type SourceFile } from './includes';
import { defineDirective, parseOptions } from './options';
import type { SourceMap } from './source-map';

export interface ProgramSpec {
  /** What the paths are relative to. */
  readonly folder: string;
  readonly sources: readonly string[];
  /** Those that will be launched, which choose among the strings of a host file. */
  readonly kernels?: readonly string[];
  readonly options: string;
  readonly defines: Readonly<Record<string, string>>;
}

export interface AssembledProgram {
  readonly source: ProgramSource;
  /** What the source's text joins: a line for each macro, then each of the user's sources. */
  readonly parts: readonly string[];
  /** The user's sources as the compiler reads them: of a host file, its strings. */
  readonly sources: readonly SourceFile[];
  readonly map: SourceMap;
  readonly spec: ProgramSpec;
  /** The job's defines that go into the name of some header. */
  readonly namingDefines: readonly string[];
  /** The names of headers that the program asks for or about, and that are not there. */
  readonly absentHeaders: readonly string[];
  /** What is compiled apart, and linked with it. */
  readonly linked?: readonly AssembledProgram[];
}

/** Joins the macros and the sources into one text, and gathers what it includes. */
export function assembleProgram(
  spec: ProgramSpec,
  documents: Documents,
  linked?: SourceMap['linked'],
): AssembledProgram {
  const { folder } = spec;
  const options = at(['options'], () => parseOptions(spec.options));
  const macros: { text: string; path: JobPath }[] = [
    ...Object.entries(spec.defines).map(([name, value]) => {
      const path = ['defines', name];
      return { path, text: at(path, () => defineDirective(name, value)) };
    }),
    ...options.directives.map((text) => ({ text, path: ['options'] })),
  ];
  const files = readSources(spec, documents);

  const lines = macros.map(({ text }) => ({ path: resolve(folder, 'macros'), text }));
  const folders = {
    quoted: options.quoteFolders.map((name) => resolve(folder, name)),
    all: [...options.includeFolders.map((name) => resolve(folder, name)), folder],
  };
  const { headers, rewrite, naming, absent } = findIncludes(
    { macros: lines, files },
    folders,
    documents,
  );
  const parts = [...lines, ...files].map(rewrite);
  return {
    spec,
    parts,
    sources: files,
    absentHeaders: absent,
    namingDefines: naming.filter((name) => Object.hasOwn(spec.defines, name)),
    source: {
      // A lone CR at a file's end would merge with the joining line feed, and shift every line.
      text: parts.map((part) => `${part.replace(/\r$/, '\n')}\n`).join(''),
      headers: Object.fromEntries([...headers].map(([name, file]) => [name, rewrite(file)])),
      options: options.forDriver,
    },
    map: new HostMap([...macros, ...files.map((file) => ({ file }))], headers, linked),
  };
}

/** A job's main program, with the others beside it. */
export interface AssembledJob extends AssembledProgram {
  readonly programs?: Readonly<Record<string, AssembledProgram>>;
}

/** All that the compiler is given one at a time: each program, and each unit linked with one. */
export const unitsOf = (job: AssembledJob): AssembledProgram[] =>
  [job, ...Object.values(job.programs ?? {})].flatMap((one) => [one, ...(one.linked ?? [])]);

/** Each source and header as the user has it, by its path. */
export function filesOf(job: AssembledJob): Record<string, string> {
  const files = unitsOf(job).flatMap(({ map, sources }) => [
    ...map.files,
    ...sources.filter(isEmbedded).map(({ host }) => host),
  ]);
  return Object.fromEntries(files.map(({ path, text }) => [path, text]));
}

/** The sources and then the headers, as the compiler reads them. */
export const filesRead = ({ map, sources }: AssembledProgram): SourceFile[] => [
  ...sources,
  ...map.included,
];

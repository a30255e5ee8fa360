import { resolve } from 'node:path';
import { at, type JobPath } from '../../shared/problem';
import type { ProgramSource } from '../protocol/requests';
import type { Documents } from './documents';
import { findIncludes } from './includes';
import { defineDirective, parseOptions } from './options';
import { SourceMap } from './source-map';

export interface ProgramSpec {
  /** What the paths are relative to. */
  readonly folder: string;
  readonly sources: readonly string[];
  readonly options: string;
  readonly defines: Readonly<Record<string, string>>;
}

export interface AssembledProgram {
  readonly source: ProgramSource;
  /** What the source's text joins: a line for each macro, then each of the user's sources. */
  readonly parts: readonly string[];
  readonly map: SourceMap;
  readonly spec: ProgramSpec;
}

/** Joins the macros and the sources into one text, and gathers what it includes. */
export function assembleProgram(spec: ProgramSpec, documents: Documents): AssembledProgram {
  const { folder } = spec;
  const options = at(['options'], () => parseOptions(spec.options));
  const macros: { text: string; path: JobPath }[] = [
    ...Object.entries(spec.defines).map(([name, value]) => {
      const path = ['defines', name];
      return { path, text: at(path, () => defineDirective(name, value)) };
    }),
    ...options.directives.map((text) => ({ text, path: ['options'] })),
  ];
  const files = spec.sources.map((name, i) => {
    const path = resolve(folder, name);
    return { path, text: at(['sources', i], () => documents.read(path)) };
  });

  const texts = [
    ...macros.map(({ text }) => ({ path: resolve(folder, 'macros'), text })),
    ...files,
  ];
  const folders = [...options.includeFolders.map((name) => resolve(folder, name)), folder];
  const { headers, rewrite } = findIncludes(texts, folders, documents);
  const parts = texts.map(rewrite);
  return {
    spec,
    parts,
    source: {
      // A lone CR at a file's end would merge with the joining line feed, and shift every line.
      text: parts.map((part) => `${part.replace(/\r$/, '\n')}\n`).join(''),
      headers: Object.fromEntries([...headers].map(([name, file]) => [name, rewrite(file)])),
      options: options.forDriver,
    },
    map: new SourceMap([...macros, ...files.map((file) => ({ file }))], headers),
  };
}

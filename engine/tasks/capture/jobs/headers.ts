import { dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { decodeText } from '../../../../shared/text/utf8';
import { assembleProgram } from '../../../source/assemble';
import { Documents } from '../../../source/documents';
import type { SourceFile } from '../../../source/includes';
import { parseOptions } from '../../../source/options';
import type { CaptureFolder } from '../folder';
import type { Unit } from '../log/model';

/** Stand for the places of what was given to the driver as text. */
const [NOWHERE, EMBEDDED] = [resolve('/clwb-program/source.cl'), resolve('/clwb-headers')];

function isUnder(folder: string, path: string): boolean {
  const inside = relative(folder, path);
  return inside.split(sep)[0] !== '..' && !isAbsolute(inside);
}

function ancestorOf(folder: string, path: string): string {
  return isUnder(folder, path) || dirname(folder) === folder
    ? folder
    : ancestorOf(dirname(folder), path);
}

const deepest = (folders: string[]) => folders.sort((a, b) => b.length - a.length)[0];

/** The headers that a unit may include, as they were at its build, and where they are sought. */
function gather(unit: Unit) {
  const { folder, path = NOWHERE, defines = {} } = unit;
  const texts = Object.fromEntries([
    ...Object.entries(unit.headers).map(([name, text]) => [resolve(folder, name), text]),
    ...Object.entries(unit.embedded).map(([name, text]) => [join(EMBEDDED, name), text]),
    [path, decodeText(unit.text)],
  ]);
  const options = `-I "${EMBEDDED}" ${unit.options}`;
  const { map } = assembleProgram(
    { folder, sources: [path], options, defines },
    new Documents(texts),
  );
  const { includeFolders, quoteFolders } = parseOptions(options);
  const named = [dirname(path), ...quoteFolders, ...includeFolders].map((name) =>
    resolve(folder, name),
  );
  return { headers: map.included, named };
}

/** The fewest folders that hold every header, such that each name still leads to its header. */
function rootsOf(unit: Unit, headers: readonly SourceFile[], named: readonly string[]): string[] {
  const texts = [unit.options, decodeText(unit.text), ...headers.map(({ text }) => text)];
  const spelt = (path: string) =>
    dirname(path) !== path && texts.some((text) => text.includes(path));
  const bases: string[] = [];
  for (const { path } of headers) {
    const known = [...named, ...bases];
    // One that is in none is named by its whole path, from the working folder, or through "..".
    const base =
      deepest(known.filter((folder) => isUnder(folder, path))) ??
      (spelt(dirname(path))
        ? dirname(path)
        : deepest([...known, unit.folder].map((folder) => ancestorOf(folder, path)))!);
    if (!bases.includes(base)) bases.push(base);
  }
  return bases.filter((base) => !bases.some((other) => other !== base && isUnder(other, base)));
}

/** Copies headers into a capture. They keep their places relative to each other. */
export class HeaderCopies {
  private readonly mirrors: { root: string; name: string; texts: Map<string, string> }[] = [];

  constructor(private readonly folder: CaptureFolder) {}

  /** Programs share a copy of a folder, unless a header there changed between their builds. */
  private mirrorOf(root: string, headers: readonly SourceFile[]) {
    const known = this.mirrors.find(
      (mirror) =>
        mirror.root === root &&
        headers.every(({ path, text }) => (mirror.texts.get(path) ?? text) === text),
    );
    if (known) return known;
    this.mirrors.push({ root, name: this.folder.freeName('include', ''), texts: new Map() });
    return this.mirrors.at(-1)!;
  }

  /** Gives the job's include folders, and what turns whole paths in a text into those of the copies. */
  copy(unit: Unit): { folders: string[]; relocate: (text: string) => string } {
    const { headers, named } = gather(unit);
    const searched = [...new Set([...named, unit.folder])];
    const roots = rootsOf(unit, headers, named);
    const under = (root: string) => headers.filter(({ path }) => isUnder(root, path));
    const mirrors = roots.map((root) => this.mirrorOf(root, under(root)));
    const copyOf = (path: string) => {
      const mirror = mirrors.find(({ root }) => isUnder(root, path));
      return mirror && join(mirror.name, relative(mirror.root, path)).replaceAll(sep, '/');
    };
    // A whole path, as in an #include or in a macro that goes into one, that leads to a header.
    const relocate = (text: string) =>
      text.replace(/(?<=^"?|#\s*include\s*["<])(?:\/|[A-Za-z]:[\\/])[^">\r\n]*/g, (path) =>
        headers.some((header) => isUnder(path, header.path))
          ? (copyOf(resolve(path)) ?? path)
          : path,
      );
    for (const { root, texts } of mirrors)
      for (const { path, text } of under(root).filter(({ path }) => !texts.has(path))) {
        texts.set(path, text);
        this.folder.write(copyOf(path)!, relocate(text));
      }
    return { folders: searched.flatMap((folder) => copyOf(folder) ?? []), relocate };
  }
}

import { basename, dirname, isAbsolute, join, resolve } from 'node:path';
import { realPath, type Documents } from './documents';
import type { HeaderName } from './header-names';

/** Absolute, in the order of the search. */
export interface IncludeFolders {
  /** For `"name"` alone. */
  readonly quoted: readonly string[];
  readonly all: readonly string[];
}

/** A file, and the index of the include folder that led to it, or -1. */
export interface Location {
  readonly path: string;
  readonly folder: number;
}

/** To the system, `link/..` is the folder above the link's target. */
function follow(folder: string, name: string): string {
  const plain = resolve(folder, name);
  if (!name.includes('..')) return plain;
  const physical = realPath(dirname(isAbsolute(name) ? name : `${folder}/${name}`), '');
  return !physical || physical === realPath(dirname(plain))
    ? plain
    : join(physical, basename(plain));
}

/** Looks for headers where a compiler would. */
export class HeaderSearch {
  private readonly folders: readonly string[];
  private readonly quotedOnly: number;
  private readonly answers = new Map<string, Location | undefined>();

  constructor(
    { quoted, all }: IncludeFolders,
    private readonly documents: Documents,
  ) {
    this.folders = [...new Set(quoted), ...new Set(all)];
    this.quotedOnly = new Set(quoted).size;
  }

  /** `next` goes on after the folder of the including file, as `#include_next` does. */
  find(header: HeaderName, from: Location, next: boolean): Location | undefined {
    const key = JSON.stringify([header.name, header.quoted, from.path, from.folder, next]);
    if (!this.answers.has(key)) {
      // A source that was written on Windows builds anywhere.
      const slashed = { ...header, name: header.name.replace(/\\+/g, '/') };
      this.answers.set(key, this.look(slashed, from, next));
    }
    return this.answers.get(key);
  }

  private look({ name, quoted }: HeaderName, from: Location, next: boolean) {
    const goesOn = next && from.folder >= 0;
    const first = goesOn ? from.folder + 1 : quoted ? 0 : this.quotedOnly;
    const places = this.folders.map((path, folder) => ({ path, folder })).slice(first);
    if (quoted && !goesOn) places.unshift({ path: dirname(from.path), folder: from.folder });
    return places
      .map(({ path, folder }) => ({ path: follow(path, name), folder }))
      .find(({ path }) => !(next && path === from.path) && this.documents.has(path));
  }
}

import { createHash } from 'node:crypto';
import { dirname, resolve } from 'node:path';
import type { Documents } from './documents';

export interface SourceFile {
  readonly path: string;
  readonly text: string;
}

const INCLUDE = /^([ \t]*#[ \t]*include[ \t]*)(?:"([^"\n]+)"|<([^>\n]+)>)/gm;
/** `#define CONFIG "config.h"`, for a later `#include CONFIG`. */
const HEADER_MACRO = /^([ \t]*#[ \t]*define[ \t]+\w+[ \t]+)"([^"\n]+\.(?:h|cl|clh|hpp|inc))"()/gm;

/**
 * Finds every file that the sources may include, whatever their `#if`s say. We hand the driver
 * copies, because it can't see unsaved text or another machine's files, trips over spaces in
 * paths, and may reuse a build after a header has changed. An include that we can't find is left
 * for the compiler to report, if it ever reaches it.
 */
export function findIncludes(
  sources: readonly SourceFile[],
  folders: readonly string[],
  documents: Documents,
) {
  const replaceIncludes = (file: SourceFile, nameOf: (path: string) => string) => {
    const replace = (whole: string, lead: string, quoted?: string, angled?: string) => {
      const path = [...(quoted ? [dirname(file.path)] : []), ...folders]
        .map((folder) => resolve(folder, quoted || angled!))
        .find((candidate) => documents.has(candidate));
      return path ? `${lead}"${nameOf(path)}"` : whole;
    };
    return file.text.replace(INCLUDE, replace).replace(HEADER_MACRO, replace);
  };

  const found = new Map<string, SourceFile>();
  const pending = [...sources];
  for (let file = pending.shift(); file; file = pending.shift()) {
    replaceIncludes(file, (path) => {
      if (!found.has(path)) {
        found.set(path, { path, text: documents.read(path) });
        pending.push(found.get(path)!);
      }
      return path;
    });
  }

  // With the contents in the names, a changed header is a changed source for any driver's cache.
  const hash = createHash('sha256');
  for (const { text } of found.values()) hash.update(text).update('\0');
  const digest = hash.digest('hex').slice(0, 16);
  const names = new Map([...found.keys()].map((path, i) => [path, `clwb-${digest}-${i}.h`]));
  return {
    /** Each included file, under the name that the driver will know it by. */
    headers: new Map([...found].map(([path, file]) => [names.get(path)!, file])),
    /** The file's text with its includes pointing at those names. Every line keeps its number. */
    rewrite: (file: SourceFile) => replaceIncludes(file, (path) => names.get(path)!),
  };
}

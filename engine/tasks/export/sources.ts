import { basename, normalize } from 'node:path';
import { KERNEL_FOLDER } from '../../../shared/export';
import type { LoadedJob } from '../../pipeline';
import { isEmbedded } from '../../source/embedded';
import type { Header } from '../../source/includes';
import { defineDirective } from '../../source/options';
import { FileNames } from './generator/names';

/** `host.py#BLUR` becomes `host-BLUR.cl`. */
function fileNameOf(file: Header): string {
  if (file.standsFor) return 'computed-include.h';
  const name = basename(file.path);
  return isEmbedded(file) ? name.replace(/(?:\.\w+)?#([^#]+)$/, '-$1.cl') : name;
}

/** Puts the sources and all that they include side by side in one folder, wherever they were. */
export function gatherSources(loaded: LoadedJob) {
  const { job, spec, source, parts, sources, map, absentHeaders } = loaded;
  const claimed = new FileNames();
  // What the program did not find, it must not find among the copies.
  for (const name of absentHeaders.map(normalize)) if (name === basename(name)) claimed.claim(name);
  const names = [...sources, ...map.headers.values()].map((file) =>
    claimed.claim(fileNameOf(file)),
  );
  const count = sources.length;
  const headers = Object.keys(source.headers);
  const renamed = (text: string) =>
    headers.reduce((all, header, i) => all.replaceAll(header, names[count + i]!), text);
  // A file's last line must not run on into the next file's first.
  const texts = [...parts.slice(-count), ...Object.values(source.headers)].map((text) =>
    renamed(text.endsWith('\n') ? text : `${text}\n`),
  );
  const paths = names.map((name) => `${KERNEL_FOLDER}/${name}`);

  const defines = Object.entries(job.defines ?? {});
  const macros = parts.slice(0, -count).map((part, i) => {
    const [name, value] = defines[i] ?? [];
    const line = renamed(part);
    const follows =
      name && typeof value === 'string' && part === defineDirective(name, spec.defines[name]!);
    return { line, template: follows ? `#define ${name} ${value}` : undefined };
  });
  return {
    /** The text of each source and header, by its path in the export. */
    files: new Map(paths.map((path, i) => [path, texts[i]!])),
    macros,
    sources: paths.slice(0, count),
    options: [...(headers.length ? ['-I', KERNEL_FOLDER] : []), ...source.options],
  };
}

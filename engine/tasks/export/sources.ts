import { basename } from 'node:path';
import { KERNEL_FOLDER } from '../../../shared/export';
import type { LoadedJob } from '../../pipeline';
import { filesRead } from '../../source/assemble';
import { isEmbedded } from '../../source/embedded';
import type { SourceFile } from '../../source/includes';
import { defineDirective } from '../../source/options';
import { FileNames } from './generator/names';

/** `host.py#BLUR` becomes `host-BLUR.cl`. */
const fileNameOf = (file: SourceFile): string =>
  isEmbedded(file)
    ? basename(file.path).replace(/(?:\.\w+)?#([^#]+)$/, '-$1.cl')
    : basename(file.path);

/** Puts the sources and all that they include side by side in one folder, wherever they were. */
export function gatherSources(loaded: LoadedJob) {
  const { job, spec, source, parts } = loaded;
  const claimed = new FileNames();
  const names = filesRead(loaded).map((file) => claimed.claim(fileNameOf(file)));
  const count = loaded.sources.length;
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

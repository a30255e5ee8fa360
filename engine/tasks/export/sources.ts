import { basename, normalize } from 'node:path';
import { KERNEL_FOLDER, type ExportedProgram, type ExportedUnit } from '../../../shared/export';
import { programsOf } from '../../../shared/job/programs';
import type { ProgramKeys } from '../../../shared/job/schema';
import type { LoadedJob } from '../../pipeline';
import { unitsOf, type AssembledProgram } from '../../source/assemble';
import { isSpirv } from '../../source/binary';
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

/** The export's files of kernels, by their paths in it. */
type Files = Map<string, string | Uint8Array>;

function gatherUnit(
  { spec, source, parts, sources, map }: AssembledProgram,
  written: ProgramKeys['defines'],
  claimed: FileNames,
  files: Files,
): ExportedUnit {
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

  const defines = Object.entries(written ?? {});
  const macros = parts.slice(0, -count).map((part, i) => {
    const [name, value] = defines[i] ?? [];
    const line = renamed(part);
    const follows =
      name && typeof value === 'string' && part === defineDirective(name, spec.defines[name]!);
    return { line, template: follows ? `#define ${name} ${value}` : undefined };
  });
  paths.forEach((path, i) => files.set(path, texts[i]!));
  return {
    macros,
    sources: paths.slice(0, count),
    options: [...(headers.length ? ['-I', KERNEL_FOLDER] : []), ...source.options],
  };
}

/** Puts the sources and all that they include side by side in one folder, wherever they were. */
export function gatherSources(loaded: LoadedJob) {
  const [claimed, files]: [FileNames, Files] = [new FileNames(), new Map()];
  // What a program did not find, it must not find among the copies.
  const absent = unitsOf(loaded).flatMap(({ absentHeaders }) => absentHeaders.map(normalize));
  for (const name of new Set(absent)) if (name === basename(name)) claimed.claim(name);

  const programs = programsOf(loaded.job).flatMap(({ name, keys }): ExportedProgram[] => {
    const program = name ? loaded.programs![name]! : loaded;
    const { link, binary, options } = program.source;
    if (binary !== undefined) {
      const [path, bytes] = [
        `${KERNEL_FOLDER}/${claimed.claim(basename(keys.binary!))}`,
        Buffer.from(binary, 'base64'),
      ];
      files.set(path, bytes);
      return [{ name, binary: path, spirv: isSpirv(bytes), options }];
    }
    if (!keys.sources.length) return [];
    const unit = gatherUnit(program, keys.defines, claimed, files);
    if (!link) return [{ name, unit }];
    const others = program.linked!.map((linked, i) => {
      const entry = keys.link![i]!;
      return gatherUnit(linked, (typeof entry === 'string' ? keys : entry).defines, claimed, files);
    });
    return [{ name, units: [unit, ...others], options: link.options }];
  });
  return { files, programs };
}

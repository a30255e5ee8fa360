// From the lines that a user names to those of the program.
import { basename, dirname, resolve, sep } from 'node:path';
import type { Breakpoint, SourceLine } from '../../../shared/debug/model';
import { fail } from '../../../shared/problem';
import { listOf } from '../../../shared/text/quote';
import { bodyOf } from '../../clang/tree';
import type { LoadedJob } from '../../pipeline';
import type { Subject } from '../../probes/subject';
import { unitsOf } from '../../source/assemble';
import { lineIn, type Symbols } from './symbols';

/** A path from the working folder or from the job, or the end of one. */
function fileNamed(loaded: LoadedJob, name: string): string {
  const files = [
    ...new Set(unitsOf(loaded).flatMap(({ map }) => map.everyFile.map(({ path }) => path))),
  ];
  const exact = [resolve(name), resolve(dirname(loaded.file), name)].find((path) =>
    files.includes(path),
  );
  const [only, other] = exact ? [exact] : files.filter((path) => path.endsWith(sep + name));
  if (other) fail('input', `${name} may be ${only} or ${other}. Give more of its path.`);
  const all = listOf(
    files.map((path) => basename(path)),
    'and',
  );
  return only ?? fail('input', `${name} is not a file of this job's program, which has ${all}.`);
}

/** The kernels that can reach a line. */
export function kernelsWith(programs: readonly Symbols[], place: Breakpoint): string[] {
  return programs.flatMap((symbols) => {
    const line = lineIn(symbols, place);
    return Object.keys(symbols.kernels).filter((name) =>
      symbols.kernels[name]!.lines.includes(line!),
    );
  });
}

/** The line at which the statement begins. Fails with the reason if no kernel of the job can stop there. */
export function requireCode(
  loaded: LoadedJob,
  subjects: readonly Subject[],
  programs: readonly Symbols[],
  { file: name, line }: Breakpoint,
): SourceLine {
  const homes = programs.flatMap(({ kernels }) => Object.values(kernels).map(({ file }) => file));
  const candidates = name === undefined ? [...new Set(homes)] : [fileNamed(loaded, name)];
  const found = candidates.flatMap((file) =>
    programs.flatMap((symbols) => symbols.lines[lineIn(symbols, { file, line }) ?? -1] ?? []),
  );
  const files = [...new Set(found.map(({ file }) => basename(file)))];
  if (files.length > 1)
    fail(
      'input',
      `Line ${line} may be in ${listOf(files, 'or')}. Name the file, as in ${files[0]}:${line}.`,
    );
  if (found[0]) return found[0];

  const [file = loaded.file] = candidates;
  const where = `Line ${line} of ${basename(file)}`;
  for (const { flat, graph } of subjects) {
    const unused = flat.analysis.declarations.find((node) => {
      if (!bodyOf(node) || graph.functions.includes(node)) return false;
      const [first, last] = [node.begin!, node.end!].map((token) => flat.placeAt(token.line));
      return first!.file === file && first!.line! <= line && line <= last!.line!;
    });
    if (unused)
      fail(
        'input',
        `${where} is never reached: it is in ${unused.name}, which this job does not run.`,
        { file, line },
      );
  }
  const own = programs
    .flatMap(({ lines }) => lines.filter((one) => one.file === file).map((one) => one.line))
    .sort((a, b) => a - b);
  const near = [own.filter((one) => one < line).at(-1), own.find((one) => one > line)].flatMap(
    (one) => one ?? [],
  );
  const hints = near.length ? [`The nearest with code: line ${near.join(' and line ')}.`] : [];
  return fail('input', `${where} has no code to stop at.`, { file, line, hints });
}

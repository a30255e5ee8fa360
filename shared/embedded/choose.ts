import type { Span } from '../c/tree';
import { baseName } from '../paths';
import { fail, problem, type Fix, type JobPath, type Place, type Problem } from '../problem';
import { positionAt } from '../text/position';
import { listOf } from '../text/quote';
import { didYouMean } from '../text/suggest';
import { sourceName, splitSourceName } from './names';
import type { HostString } from './strings';

/** A file that has OpenCL C in strings. */
export interface HostFile {
  readonly path: string;
  readonly text: string;
  readonly strings: readonly HostString[];
}

/** Of a span's first line. */
export function placeOfSpan(
  { path, text }: Pick<HostFile, 'path' | 'text'>,
  span: Span,
): Required<Place> {
  const { line, column } = positionAt(text, span[0]);
  const marked = /^[^\r\n]*/.exec(text.slice(...span))![0];
  return { file: path, line, column, endColumn: column + [...marked].length };
}

/** A variable comes before a kernel of the same name, and that before a function or a class. */
function stringsNamed(strings: readonly HostString[], name: string): HostString[] {
  const matches = [
    strings.filter(({ variable }) => variable === name),
    strings.filter(({ kernels }) => kernels.includes(name)),
    strings.filter(({ owners, isProgram }) => isProgram && owners.includes(name)),
  ];
  return matches.find(({ length }) => length) ?? [];
}

/** What a job can call a string: a name that leads to no other. */
export const nameOf = (strings: readonly HostString[], string: HostString): string | undefined =>
  [string.variable, ...string.kernels, ...string.owners].find((name) => {
    const named = name ? stringsNamed(strings, name) : [];
    return named.length === 1 && named[0] === string;
  });

export const programsIn = (strings: readonly HostString[]): HostString[] =>
  strings.filter(({ isProgram }) => isProgram);

/** Which strings one of a job's `sources` stands for. */
export interface Wanted {
  /** As the job has it: `host.py` or `host.py#BLUR`. */
  readonly source: string;
  /** Where the job has it, for a fix. */
  readonly path?: JobPath;
  /** Those that will be launched. They choose among strings where the source names none. */
  readonly kernels?: readonly string[];
}

function useInstead(host: HostFile, string: HostString, { source, path }: Wanted, title = 'Use') {
  const name = nameOf(host.strings, string);
  const value = sourceName(splitSourceName(source).file, name);
  return name && path ? [{ title: `${title} ${value}`, job: [{ path, value }] } satisfies Fix] : [];
}

function refuseChoice(host: HostFile, among: readonly HostString[], wanted: Wanted, lead: string) {
  const names = among.flatMap((string) => nameOf(host.strings, string) ?? []);
  const choices = names.map((name) => sourceName(baseName(host.path), name));
  const unnamed = names.length < among.length ? ' Give each string a variable of its own.' : '';
  const help = choices.length ? ` Name one: ${listOf(choices.slice(0, 20), 'or')}.` : '';
  return fail('input', lead + help + unnamed, {
    manual: 'host-files.md#naming-a-string-in-a-job',
    fixes: among.slice(0, 5).flatMap((string) => useInstead(host, string, wanted)),
  });
}

/** Throws a problem where the choice is not clear. */
export function chooseStrings(host: HostFile, wanted: Wanted): HostString[] {
  const { name } = splitSourceName(wanted.source);
  const [file, programs] = [baseName(host.path), programsIn(host.strings)];
  if (name) {
    const named = stringsNamed(host.strings, name);
    if (named.length === 1) return named;
    const count = named.length ? `${named.length} strings` : 'no string';
    const lead = `${file} has ${count} of OpenCL C called ${name}.`;
    return refuseChoice(host, named.length ? named : host.strings, wanted, lead);
  }
  if (!programs.length) {
    // The kernels that are launched may be in a job's other sources.
    if (host.strings.length === 1 && wanted.kernels?.length) return [...host.strings];
    return fail('input', `No string of ${file} defines a kernel.`, {
      manual: 'host-files.md',
      hints: ['The file is read, and never run. If it loads its kernel from a file, open that.'],
    });
  }
  const launched = (wanted.kernels ?? []).flatMap((kernel) => {
    const owners = programs.filter(({ kernels }) => kernels.includes(kernel));
    const lead = `${owners.length} strings of ${file} define a kernel ${kernel}.`;
    return owners.length > 1 ? refuseChoice(host, owners, wanted, lead) : owners;
  });
  if (launched.length) return programs.filter((string) => launched.includes(string));
  const [kernel] = wanted.kernels ?? [];
  const all = programs.flatMap(({ kernels }) => kernels);
  if (kernel && programs.length > 1) {
    // A macro may give the kernel its name.
    const unread = programs.filter(({ kernels }) => !kernels.length);
    if (unread.length === 1) return unread;
    const help = didYouMean(kernel, all) || ` It has: ${all.join(', ') || 'none'}.`;
    return refuseChoice(
      host,
      programs,
      wanted,
      `No string of ${file} has a kernel "${kernel}".${help}`,
    );
  }
  return [programs.find(({ built }) => !built) ?? programs[0]!];
}

/**
 * What to say of a string whose text is not all that the host builds. It is an error, unless the
 * string is whole and is asked for by name: whoever names it supplies the rest.
 */
export function objectionTo(
  host: HostFile,
  string: HostString,
  wanted: Wanted,
): Problem | undefined {
  const { built, closed, span } = string;
  const start = placeOfSpan(host, span);
  if (!closed) return problem('input', 'This string is not closed.', start);
  if (!built) return undefined;
  const place = placeOfSpan(host, built.span);
  const related = [{ ...start, message: 'The string is here.' }];
  const message = `This ${string.isProgram ? "kernel's " : ''}text is built at run time: ${built.reason}.`;
  if (built.whole && splitSourceName(wanted.source).name) {
    const warning = `${message} Only the string as it is written is built here.`;
    return problem('input', warning, {
      ...place,
      related,
      severity: 'warning',
      manual: 'host-files.md#text-that-is-built-at-run-time',
    });
  }
  const name = nameOf(host.strings, string);
  const hints = [
    `${baseName(host.path)} is never run, so the finished text is not known. To get it as a job, record the program: clwb capture --out DIR -- COMMAND`,
    built.whole && name
      ? `To build the string as it is written, name it: ${sourceName(baseName(host.path), name)}. A job can list the other parts in "sources", and give macros in "defines".`
      : 'Save the finished text as a .cl file, or use macros in the string and give their values in the job\'s "defines".',
  ];
  const fixes = built.whole ? useInstead(host, string, wanted, 'Build it as it is written:') : [];
  return problem('input', message, {
    ...place,
    related,
    hints,
    fixes,
    manual: 'host-files.md#text-that-is-built-at-run-time',
  });
}

import { rmSync, writeFileSync } from 'node:fs';
import { BuildError, OpenCLError, Resources, type Program } from '../../native-bridge';
import type { Problem } from '../../shared/problem';
import { mapValues } from '../../shared/records';
import type { ProgramSource } from '../protocol/requests';
import { rejectsParameterless, withFillers } from './parameterless';
import type { Runtime } from './runtime';

export const ARG_INFO = '-cl-kernel-arg-info';

export interface Compiled {
  readonly program: Program;
  readonly log: string;
  /** What `clBuildProgram` returned, if it failed. */
  readonly failure?: Problem;
}

/** The driver's refusal is a result, and comes with its log. */
export function attempt(program: Program, action: () => unknown): Compiled {
  let failure: Problem | undefined;
  try {
    action();
  } catch (error) {
    if (!(error instanceof OpenCLError)) throw error;
    failure = error.problems[0];
  }
  return { program, failure, log: program.getBuildLog() };
}

function translate({ context }: Runtime, source: ProgramSource, call: 'build' | 'compile') {
  // The headers go in the working directory, the one include path that every driver can parse.
  const headers = Object.entries(source.headers);
  const options = [ARG_INFO, ...(headers.length ? ['-I', '.'] : []), ...source.options];
  const program = context.createProgram(source.text);
  try {
    for (const [name, text] of headers) writeFileSync(name, text);
    return attempt(program, () => program[call](options.join(' ')));
  } finally {
    for (const [name] of headers) rmSync(name, { force: true });
  }
}

function compileAndLink(runtime: Runtime, source: ProgramSource): Compiled {
  const { units, options } = source.link!;
  // A driver has one name for every text that it is given. As a header, a unit keeps its own.
  const others = Object.entries(units).map(([name, unit]) => ({
    ...unit,
    text: `#include "${name}"\n`,
    headers: { ...unit.headers, [name]: unit.text },
  }));
  using objects = new Resources();
  const compiled = [source, ...others].map((unit) => translate(runtime, unit, 'compile'));
  const [{ program: first }, ...rest] = compiled as [Compiled, ...Compiled[]];
  for (const { program } of rest) objects.own(program);
  const logWith = (last = '') =>
    [...compiled.map(({ log }) => log), last].filter(Boolean).join('\n');
  const failure = compiled.find((unit) => unit.failure)?.failure;
  if (failure) return { program: first, failure, log: logWith() };
  try {
    const all = compiled.map(({ program }) => program);
    // PoCL forgets that the units were compiled with it. To OpenCL it is no option of a linker.
    const again = runtime.device.platform.startsWith('Portable') ? [ARG_INFO] : [];
    const program = runtime.context.linkProgram(all, [...again, ...options].join(' '));
    objects.own(first);
    return { program, log: logWith(program.getBuildLog()) };
  } catch (error) {
    if (!(error instanceof OpenCLError)) throw error;
    const path = [error.codeName.endsWith('OPTIONS') ? 'linkOptions' : 'link'];
    const log = logWith(error instanceof BuildError ? error.log : '');
    return { program: first, failure: { ...error.problems[0]!, path }, log };
  }
}

const compileAsIs = (runtime: Runtime, source: ProgramSource): Compiled =>
  source.link ? compileAndLink(runtime, source) : translate(runtime, source, 'build');

function filled({ text, headers, link, ...source }: ProgramSource): ProgramSource {
  return {
    ...source,
    text: withFillers(text),
    headers: mapValues(headers, withFillers),
    link: link && { ...link, units: mapValues(link.units, filled) },
  };
}

/** Hands a source to the driver's compiler. The caller releases the program. */
export function compile(runtime: Runtime, source: ProgramSource): Compiled {
  const compiled = compileAsIs(runtime, source);
  if (!rejectsParameterless(compiled.log)) return compiled;
  compiled.program.release();
  return compileAsIs(runtime, filled(source));
}

import { rmSync, writeFileSync } from 'node:fs';
import { OpenCLError, type Program } from '../../native-bridge';
import type { Problem } from '../../shared/problem';
import type { ProgramSource } from '../protocol/requests';
import { rejectsParameterless, withFillers } from './parameterless';
import type { Runtime } from './runtime';

export interface Compiled {
  readonly program: Program;
  readonly log: string;
  /** What `clBuildProgram` returned, if it failed. */
  readonly failure?: Problem;
}

function compileAsIs({ context, device }: Runtime, source: ProgramSource): Compiled {
  // The headers go in the working directory, the one include path that every driver can parse.
  const headers = Object.entries(source.headers);
  const options = [
    '-cl-kernel-arg-info',
    ...(headers.length ? ['-I', '.'] : []),
    ...source.options,
  ];
  const program = context.createProgram(source.text);
  let failure: Problem | undefined;
  try {
    for (const [name, text] of headers) writeFileSync(name, text);
    program.build(options.join(' '));
  } catch (error) {
    if (!(error instanceof OpenCLError)) throw error;
    failure = error.problems[0];
  } finally {
    for (const [name] of headers) rmSync(name, { force: true });
  }
  return { program, failure, log: program.getBuildLog(device) };
}

/** Hands a source to the driver's compiler. The caller releases the program. */
export function compile(runtime: Runtime, source: ProgramSource): Compiled {
  const compiled = compileAsIs(runtime, source);
  if (!rejectsParameterless(compiled.log)) return compiled;
  compiled.program.release();
  const headers = Object.entries(source.headers).map(([name, text]) => [name, withFillers(text)]);
  return compileAsIs(runtime, {
    ...source,
    text: withFillers(source.text),
    headers: Object.fromEntries(headers),
  });
}

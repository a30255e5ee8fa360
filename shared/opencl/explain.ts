import { type Problem, problem } from '../problem';
import { type ErrorName, findErrorName, getErrcodeName } from './error-codes';
import type { Entry } from './explanations/entry';
import { EXTENSION_ERRORS } from './explanations/extensions';
import { INTEROP_ERRORS } from './explanations/interop';
import { LAUNCH_ERRORS } from './explanations/launch';
import { MEMORY_ERRORS } from './explanations/memory';
import { PROGRAM_ERRORS } from './explanations/program';
import { RUNTIME_ERRORS } from './explanations/runtime';

export interface ErrorExplanation {
  readonly code: number;
  readonly name: string;
  readonly known: boolean;
  readonly meaning: string;
  readonly causes: string[];
  readonly advice: string[];
}

const ENTRIES: Record<ErrorName, Entry> = {
  ...RUNTIME_ERRORS,
  ...MEMORY_ERRORS,
  ...PROGRAM_ERRORS,
  ...LAUNCH_ERRORS,
  ...INTEROP_ERRORS,
  ...EXTENSION_ERRORS,
};

function unknownEntry(code: number): Entry {
  const negated = findErrorName(-code);
  return {
    meaning: 'No OpenCL header defines this code.',
    causes: [
      ...(negated ? [`A sign was lost: ${-code} is ${negated}.`] : []),
      'It is private to the driver, or comes from a library above OpenCL, such as CLBlast or clFFT.',
      'The variable passed as errcode_ret was read without having been set.',
    ],
    advice: ["Look the number up in the headers of the driver's SDK and of the libraries in use."],
  };
}

/** The causes that apply to `call`; all of them if there is no call, or none is listed for it. */
function causesFor({ causes }: Entry, call?: string): string[] {
  const narrowed = causes.filter((cause) => typeof cause === 'string' || cause[0].test(call ?? ''));
  return (call && narrowed.length ? narrowed : causes).map((cause) =>
    typeof cause === 'string' ? cause : cause[1],
  );
}

/** What a code means, why `call` usually returns it, and what to try. */
export function explainError(code: number, call?: string): ErrorExplanation {
  const name = findErrorName(code);
  const entry = name ? ENTRIES[name] : unknownEntry(code);
  return {
    code,
    name: getErrcodeName(code),
    known: name !== undefined,
    meaning: entry.meaning,
    causes: causesFor(entry, call),
    advice: [...entry.advice],
  };
}

export function openclProblem(code: number, call: string): Problem {
  const { name, known, meaning, causes, advice } = explainError(code, call);
  const message = `${call} failed with ${known ? `${name} (${code})` : name}. ${meaning}`;
  return problem('opencl', message, { code, name, call, hints: [...causes, ...advice] });
}

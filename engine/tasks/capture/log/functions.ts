import { COMMAND_TYPES } from '../../../../shared/opencl/command-types';
import { HOST_TYPES } from '../../../../shared/trace/model';
import type { Fields } from './records';

/** A row of functions.h. */
export interface LoggedFunction {
  readonly name: string;
  readonly signature: string;
  /** Of the command that it enqueues. */
  readonly commandType?: string;
  /** Of its span on the host, unless it blocks. */
  readonly hostType: string;
}

/** `clEnqueueReadBufferRect` is `CL_COMMAND_READ_BUFFER_RECT`. */
function commandTypeOf(name: string): string {
  const letters = name.replace(/^clEnqueue|WithWaitList$/g, '').toUpperCase();
  const named = COMMAND_TYPES.find((type) => type.replace(/^CL_COMMAND|_/g, '') === letters);
  return named ?? 'CL_COMMAND_UNKNOWN';
}

function hostTypeOf(name: string): string {
  if (/^cl(Build|Compile|Link)Program$/.test(name)) return HOST_TYPES.build;
  return /^cl(Finish|WaitForEvents)$/.test(name) ? HOST_TYPES.wait : HOST_TYPES.work;
}

/** Each log begins with the library's own table. */
export function readFunctions(fields: Fields): LoggedFunction[] {
  return Array.from({ length: fields.number() }, () => {
    const [name, signature] = [fields.text(), fields.text()];
    const commandType = signature.includes('E') ? commandTypeOf(name) : undefined;
    return { name, signature, commandType, hostType: hostTypeOf(name) };
  });
}

/** A failed call's arguments, by their letters. An object is its id. */
export function readGiven(fields: Fields, { signature }: LoggedFunction) {
  const given: Record<string, (number | string)[]> = {};
  for (const letter of signature.match(/[CQMSPKVOZiNpoRGrt]/g) ?? []) {
    const count = 'oRG'.includes(letter) ? 3 : letter === 'r' ? 2 : 1;
    (given[letter] ??= []).push(...(letter === 't' ? [fields.text()] : fields.numbers(count)));
  }
  return given;
}

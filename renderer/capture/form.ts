import type * as z from 'zod';
import type { CaptureRequest } from '../../shared/capture/model';
import { OPTION_WORD, quoteWord, unquoteWord } from '../../shared/job/options';
import { fail } from '../../shared/problem';
import { quote } from '../../shared/text/quote';
import { createPersisted } from '../workbench/persist';
import { CAPTURE } from '../workbench/slices';

export type CaptureForm = z.output<typeof CAPTURE.schema>;

export const useCaptureForm = createPersisted<CaptureForm>(CAPTURE, {
  ...{ command: '', folder: '', environment: '', kernel: '', launch: '' },
  ...{ data: true, fromSource: false },
});

/** Quotes group as in a shell, but no shell reads them. */
function wordsOf(text: string, what: string): string[] {
  const words: string[] = text.match(OPTION_WORD) ?? [];
  const open = words.find((word) => word === '"' || word === "'");
  return open
    ? fail('input', `The ${what} has a ${open} that is not closed.`)
    : words.map(unquoteWord);
}

export const commandText = (command: readonly string[] = []): string =>
  command.map((word) => quoteWord(word) || '""').join(' ');

function variableIn(word: string): [string, string] {
  const [, name, value] = /^([^=]+)=(.*)$/s.exec(word) ?? [];
  return name
    ? [name, value!]
    : fail('input', `Write ${quote(word)} of the environment as NAME=VALUE.`);
}

/** Throws what is wrong with the form. */
export function requestOf(form: CaptureForm): Omit<CaptureRequest, 'out'> {
  const [command, launch] = [wordsOf(form.command, 'command'), form.launch.trim()];
  if (!command[0]) fail('input', 'Give the command that starts the application.');
  if (launch && !/^[1-9]\d{0,11}$/.test(launch))
    fail('input', 'The launch is a whole number, from 1.');
  return {
    command,
    folder: form.folder.trim() || undefined,
    environment: Object.fromEntries(wordsOf(form.environment, 'environment').map(variableIn)),
    kernel: form.kernel.trim() || undefined,
    launch: Number(launch) || undefined,
    data: form.data,
    fromSource: form.fromSource,
  };
}

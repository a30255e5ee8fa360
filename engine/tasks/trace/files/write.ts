import type { Recording } from '../../../../shared/trace/file';
import { writeWhole } from '../../../data/files';
import { chromeTraceText } from './chrome';
import { csvText } from './csv';

const CHARACTERS_A_WRITE = 2 ** 18;

/** As CSV if the name says so, and else as a Chrome trace. Gives the file's size. */
export function writeTraceFile(path: string, recording: Recording, partialName?: string): number {
  return writeWhole(
    path,
    (write) => {
      let text = '';
      for (const part of (/\.csv$/i.test(path) ? csvText : chromeTraceText)(recording)) {
        text += part;
        if (text.length < CHARACTERS_A_WRITE) continue;
        write(text);
        text = '';
      }
      write(text);
    },
    partialName,
  );
}

import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream';
import { constants, createGunzip } from 'node:zlib';
import { plural } from '../../../../shared/format';
import { isRecord } from '../../../../shared/job/json';
import { fail, messageOf, ProblemError } from '../../../../shared/problem';
import { decodeText } from '../../../../shared/text/utf8';
import type { OpenedTrace } from '../../../../shared/trace/file';
import { InputFile } from '../../../data/files';
import type { Importer } from './builder';
import { ElementReader } from './elements';
import { ForeignImporter } from './foreign';
import { HEADER_NAME } from './header';
import { OwnImporter } from './own';

/** Small enough that the parsed events of one die young. */
const CHUNK_BYTES = 256 * 1024;
const SNIFF_BYTES = 64 * 1024;

const isCompressed = (path: string) => /\.gz$/i.test(path);

/** Tells a trace from a job, or any other JSON, by how it begins. */
export function looksLikeTrace(path: string): boolean {
  if (isCompressed(path)) return true;
  try {
    const start = decodeText(new InputFile(path).bytes(0, SNIFF_BYTES));
    return /"traceEvents"\s*:\s*\[/.test(start) || /^\s*\[[^]*"ph"\s*:/.test(start);
  } catch {
    // Opening it as text says what is wrong with it.
    return false;
  }
}

async function* chunksOf(path: string, onRead: (bytes: number) => void): AsyncGenerator<Buffer> {
  const file = createReadStream(path, { highWaterMark: CHUNK_BYTES });
  // The flush gives what there is of a file that was cut off.
  const options = { chunkSize: CHUNK_BYTES, finishFlush: constants.Z_SYNC_FLUSH };
  const chunks = isCompressed(path) ? pipeline(file, createGunzip(options), () => {}) : file;
  for await (const chunk of chunks) {
    yield chunk;
    onRead(file.bytesRead);
  }
}

function warningsOf(elements: ElementReader, unusable: number): string[] {
  const lost = elements.damaged + unusable;
  return [
    elements.unfinished
      ? 'The file is cut off in the middle of an event. The events before that are shown.'
      : elements.place === 'inside' && 'The file has no end, so its last events may be missing.',
    lost > 0 && `${plural(lost, 'damaged event was', 'damaged events were')} left out.`,
  ].filter((warning) => warning !== false);
}

async function importFrom(chunks: AsyncIterable<Buffer>): Promise<OpenedTrace> {
  const elements = new ElementReader();
  let importer: Importer | undefined;
  let unusable = 0;
  const quickly = (bytes: Buffer, from: number) =>
    importer instanceof OwnImporter ? importer.addLines(bytes, from, () => unusable++) : from;
  for await (const chunk of chunks) {
    if (elements.place === 'before' && chunk.subarray(0, 16).includes(0)) {
      fail('input', "it is not UTF-8 text. Give a trace in Chrome's JSON format");
    }
    for (const event of elements.push(chunk, quickly)) {
      if (!isRecord(event)) continue;
      importer ??= event.name === HEADER_NAME ? new OwnImporter(event) : new ForeignImporter();
      if (!importer.add(event)) unusable++;
    }
    if (elements.place === 'after') break;
  }
  if (elements.place === 'before') {
    fail('input', 'it is not a Chrome trace, which is a list of events or has "traceEvents"');
  }
  const recording = importer?.finish();
  if (!recording?.trace.command.length) {
    const whole = elements.place === 'after';
    fail(
      'input',
      `it ${whole ? 'has no' : 'is cut off before any'} event with a time and a duration`,
    );
  }
  return { ...recording, warnings: warningsOf(elements, unusable) };
}

/** `onShare` is told how much of the file has been read. Throws `ProblemError`. */
export async function readTraceFile(
  path: string,
  onShare: (share: number) => void = () => {},
): Promise<OpenedTrace> {
  const { name, size } = new InputFile(path);
  try {
    return await importFrom(chunksOf(path, (bytes) => onShare(bytes / size)));
  } catch (error) {
    if (!(error instanceof ProblemError) && !(error as NodeJS.ErrnoException).errno) throw error;
    return fail('input', `Can't open ${name} as a trace: ${messageOf(error)}.`);
  }
}

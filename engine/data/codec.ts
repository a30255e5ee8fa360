import type { DataDescription } from '../../shared/data/model';
import type { ImageFormat } from '../../shared/image-format';
import type { Chunk, Producer } from './chunks';
import type { InputFile, Write } from './files';
import type { DataBuffer } from './fit';
import type { Reading } from './reading';

/** A buffer, with its format if it is an image. */
export interface BufferOrImage extends DataBuffer {
  readonly image?: ImageFormat;
}

export interface Contents extends BufferOrImage {
  chunks(): Iterable<Chunk>;
}

export type Summary = Omit<DataDescription, 'path' | 'format' | 'bytes'>;

/** One file format. */
export interface Codec {
  /** With a job's `reading`, of the part that it chooses for that buffer. */
  describe(file: InputFile, reading?: Reading & { readonly buffer: string }): Summary;
  /** Refuses a file that does not fit the buffer. */
  read(file: InputFile, buffer: BufferOrImage, reading: Reading): Producer;
  /** Gives a note where the values could not be kept as they are. */
  write(contents: Contents, write: Write): string | void;
}

import type { DataDescription } from '../../shared/data/model';
import type { DataSample } from '../../shared/data/preview';
import type { ImageFormat } from '../../shared/image-format';
import type { ClType } from '../../shared/types/model';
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

export type Summary = Omit<DataDescription, 'path' | 'format' | 'bytes'> & {
  /** Those that are read, if not all. */
  readonly bytes?: number;
};

export type Sample = Omit<DataSample, 'format' | 'bytes'>;

/** One file format. */
export interface Codec {
  /** With a job's `reading`, of the part that it chooses for that buffer. */
  describe(
    file: InputFile,
    reading?: Reading & { readonly buffer: string },
    type?: ClType,
  ): Summary;
  /** Its beginning, for a preview. It reads no more than it must. */
  sample(file: InputFile, reading: Reading & { readonly buffer: string }, type?: ClType): Sample;
  /** Refuses a file that does not fit the buffer. */
  read(file: InputFile, buffer: BufferOrImage, reading: Reading): Producer;
  /** Gives a note where the values could not be kept as they are. */
  write(contents: Contents, write: Write): string | void;
}

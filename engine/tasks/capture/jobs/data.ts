import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Init } from '../../../../shared/job/schema';
import { laneCount } from '../../../../shared/types/lanes';
import type { ClType } from '../../../../shared/types/model';
import { paddingBytes } from '../../../../shared/types/rows';
import { viewOf } from '../../../../shared/types/scalars';
import { InputFile } from '../../../data/files';
import { explainFileErrors } from '../../../source/documents';
import { hashOf, type CaptureFolder } from '../folder';
import { valueAt } from './values';

/** Up to this many numbers are written into the job itself. */
const MOST_INLINE = 16;
const CHUNK_ELEMENTS = 2 ** 16;

export type Contents = Pick<Init, 'fill' | 'values' | 'file'>;

/** The buffers' contents. The library named each file by what it holds, so equal ones are one. */
export class DataStore {
  private readonly kept = new Map<string, string>();

  constructor(private readonly folder: CaptureFolder) {}

  private open(recorded: string): InputFile {
    const name = this.kept.get(recorded);
    return new InputFile(name ? this.folder.pathOf(name) : join(this.folder.recording, recorded));
  }

  /** In pieces of whole elements. */
  *chunks(recorded: string, elementSize: number): Generator<Buffer> {
    const file = this.open(recorded);
    const step = elementSize * Math.ceil(CHUNK_ELEMENTS / Math.ceil(elementSize / 16));
    for (let at = 0; at < file.size; at += step) yield file.bytes(at, step);
  }

  read = (recorded: string): Buffer => this.open(recorded).bytes(0, Infinity);

  /** Adds contents that were put together from others. */
  add(bytes: Uint8Array): string {
    const recorded = hashOf(bytes);
    const path = join(this.folder.recording, recorded);
    if (!this.kept.has(recorded))
      explainFileErrors(`Can't write ${path}`, () => writeFileSync(path, bytes));
    return recorded;
  }

  private isUniform(recorded: string, first: Buffer): boolean {
    for (const chunk of this.chunks(recorded, first.length))
      if (!chunk.equals(Buffer.alloc(chunk.length, first))) return false;
    return true;
  }

  private inline(recorded: string, type: ClType): Contents | undefined {
    const file = this.open(recorded);
    const first = file.bytes(0, type.size);
    const uniform = this.isUniform(recorded, first);
    if (uniform && !first.some(Boolean)) return { fill: 0 };
    const length = uniform ? 1 : file.size / type.size;
    // Numbers would lose what the padding holds, and which NaN it is.
    if (paddingBytes(type) || length * laneCount(type) > MOST_INLINE) return undefined;
    const view = viewOf(file.bytes(0, length * type.size));
    const values = Array.from({ length }, (_, i) => valueAt(type, view, i * type.size));
    if (JSON.stringify(values).includes('"nan"')) return undefined;
    return uniform ? { fill: values[0] } : { values };
  }

  /** As a job gives them: written out if that is short, and else as a file named after `stem`. */
  contents(recorded: string, type: ClType, stem: string): Contents {
    const inline = this.inline(recorded, type);
    if (inline) return inline;
    if (!this.kept.has(recorded)) {
      const name = this.folder.freeName(`data/${stem}`, '.bin');
      this.folder.keep(recorded, name);
      this.kept.set(recorded, name);
    }
    return { file: this.kept.get(recorded) };
  }
}

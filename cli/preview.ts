import { type Engine, readPage } from '../engine';
import type { RunReport } from '../shared/task';
import { lanesOf } from '../shared/types/lanes';
import { formatScalar, SCALARS, viewOf } from '../shared/types/scalars';

const PREVIEW_ELEMENTS = 16;

export interface BufferPreview {
  readonly name: string;
  readonly type: string;
  readonly shape: readonly number[];
  readonly length: number;
  readonly output: boolean;
  /** The first elements: a scalar each, or a list of them. What JSON has no number for is text. */
  readonly first: readonly (number | string | (number | string)[])[];
}

export function previewBuffers(engine: Engine, report: RunReport): Promise<BufferPreview[]> {
  return Promise.all(
    report.buffers.map(async ({ name, type, shape, length, output }) => {
      const request = {
        resultId: report.resultId!,
        buffer: name,
        start: 0,
        count: PREVIEW_ELEMENTS,
      };
      const view = viewOf((await readPage(engine, request)).bytes);
      const first = Array.from({ length: view.byteLength / type.size }, (_, i) => {
        const values = lanesOf(type).map(({ scalar, offset }) => {
          const text = formatScalar(scalar, SCALARS[scalar].read(view, i * type.size + offset));
          return String(Number(text)) === text ? Number(text) : text;
        });
        return type.kind === 'scalar' ? values[0]! : values;
      });
      return { name, type: type.name, shape, length, output, first };
    }),
  );
}

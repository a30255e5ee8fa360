import { formatBytes, formatShape, plural } from '../../shared/format';
import type { JobEdit } from '../../shared/problem';
import type { Findings } from './preview';

/** What the file holds, as far as that is known. A table's rows are told only once all are counted. */
export function summaryOf({ sample, size, step, percent }: Findings): string {
  if (!sample) return '';
  const { holds, table, grid, bytes } = sample;
  const counting = step === 'sampling' || step === 'measuring';
  const rows =
    size?.rows !== undefined
      ? plural(size.rows, 'row')
      : counting
        ? `counting the rows…${percent ? ` ${percent}%` : ''}`
        : 'rows not counted';
  const array = size?.shape && size.type && `${formatShape(size.shape)} of ${size.type}`;
  const contents = table ? [plural(grid!.width, 'column'), rows] : [holds ?? array];
  return [formatBytes(bytes), ...contents].filter(Boolean).join(' · ');
}

/** What accepting a preview changes in the job, beside the way that the file is read. */
export function sideEffectsOf(edits: readonly JobEdit[], isUsed: boolean): string {
  const last = new Map(edits.map((edit) => [edit.path.join('/'), edit]));
  const said = [...last.values()].flatMap(({ path: [table, name, key], value }) => {
    if (table === 'params') return `${name} becomes ${String(value)}.`;
    if (table !== 'buffers') return [];
    if (key === 'type') return `${name} will hold ${String(value)}.`;
    if (key !== 'shape') return [];
    const alone = isUsed
      ? ' No param can follow, so check the sizes of the launch and of the other buffers.'
      : '';
    const shape = value as number[];
    return `${name} becomes ${formatShape(shape)}${shape.length > 1 ? '' : ' long'}.${alone}`;
  });
  return said.join(' ');
}

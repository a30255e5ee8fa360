// The way from the naive transpose to the padded one, and how long a profile of a large job takes.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { CAUSES } from '../../shared/profile/model';
import { profiled } from '../profile/run';
import { timed, type Row, type Suite } from '../suite';

export const suite: Suite = async (context) => {
  const example = (name: string, suffix: string) =>
    join(context.dist, '../examples', name, name + suffix);
  const isGpu = context.device.types.includes('gpu');
  const size = isGpu ? '4096' : '128';
  const padded = readFileSync(example('transpose', '.cl'), 'utf8');
  const source = example('naive-transpose', '.cl');
  const versions = {
    naive: readFileSync(source, 'utf8'),
    tiled: padded.replace('TILE + 1', 'TILE'),
    padded,
  };

  const file = example('sgemm', '.clwb.json');
  const ms = await timed(() => profiled(context, { file, set: { SIZE: size } }));
  const rows: Row[] = [
    { name: `A profile of SGEMM, ${size}³`, figure: ms / 1000, unit: 's', atMost: 10 },
  ];
  for (const TILE of ['16', '32']) {
    let baseline: Row['baseline'];
    for (const [name, text] of Object.entries(versions)) {
      const { kernels } = await profiled(context, {
        file: example('naive-transpose', '.clwb.json'),
        texts: { [source]: text },
        set: { ROWS: size, COLUMNS: size, TILE },
      });
      const { medianNs, findings } = kernels[0]!;
      const causes = findings.map(({ cause }) => CAUSES[cause].toLowerCase()).join(', ');
      const row = {
        name: `Transpose, ${name}, tiles of ${TILE}: ${causes}`,
        figure: medianNs / 1000,
        unit: 'µs',
      };
      rows.push({ ...row, baseline, ...(baseline && isGpu && { atMost: 0.99 }) });
      baseline = { name, figure: row.figure };
    }
  }
  return rows;
};

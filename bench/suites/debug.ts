import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { debugJob, runJob } from '../../engine';
import { timed, type Row, type Suite } from '../suite';

const EXAMPLES = ['saxpy', 'transpose', 'reduction', 'sgemm'];

/** Both go without the driver's cache: a constant that no run has had makes each program new. */
export const suite: Suite = async ({ engine, device, dist }) => {
  const rows: Row[] = [];
  for (const name of ['saxpy', ...EXAMPLES]) {
    const [file, source] = ['clwb.json', 'cl'].map((suffix) =>
      join(dist, '../examples', name, `${name}.${suffix}`),
    ) as [string, string];
    const texts = {
      [source]: `${readFileSync(source, 'utf8')}\n__constant ulong fresh = ${Date.now()};\n`,
    };
    const request = { file, texts, set: { GPU: '0' }, deviceKey: device.key };
    const buildAndRun = await timed(() => runJob(engine, request));
    const figure = await timed(async () => {
      const { start, problems } = await debugJob(engine, request);
      if (!start) throw new Error(problems[0]?.message);
    });
    const baseline = { name: 'build and run, plus 1 s', figure: buildAndRun + 1000 };
    rows.push({ name: `First stop, ${name}`, figure, unit: 'ms', baseline, atMost: 1 });
  }
  // The first only starts the workers.
  return rows.slice(1);
};

import { readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { checkJob, Engine } from '../../engine';
import type { BenchContext, Row, Suite } from '../suite';

const FIXTURES = 'engine/inference/fixtures';
/** With poor contents, a kernel may never end. */
const TIMEOUT_SECONDS = 60;
const SETS = [
  { folder: 'kernels', name: 'Kernels in common styles', spare: 3 },
  { folder: 'more-kernels', name: 'Kernels written afterwards', spare: 1 },
];

/** The kernels that Check, given no job, finds nothing in. What it says of guessing is no finding. */
async function countClean({ engine, device }: BenchContext, files: readonly string[]) {
  let clean = 0;
  for (const file of files) {
    const { status, problems } = await checkJob(engine, {
      file,
      deviceKey: device.key,
      timeout: TIMEOUT_SECONDS,
    });
    const findings = problems.filter(({ kind }) => kind !== 'build' && kind !== 'device');
    if (status === 'ok' && !findings.length) clean++;
  }
  return clean;
}

async function countWithNoClang(context: BenchContext, files: readonly string[]) {
  const { CLWB_CLANG = '' } = process.env;
  const engine = new Engine(context.engine.options);
  process.env.CLWB_CLANG = join(context.dist, 'no-clang');
  try {
    return await countClean({ ...context, engine }, files);
  } finally {
    process.env.CLWB_CLANG = CLWB_CLANG;
    engine.dispose();
  }
}

export const suite: Suite = async (context) => {
  const rows: Row[] = [];
  for (const { folder, name, spare } of SETS) {
    const names = readdirSync(join(FIXTURES, folder)).filter((file) => file.endsWith('.cl'));
    const files = names.map((file) => resolve(FIXTURES, folder, file));
    const unit = `of ${files.length}`;
    const figure = await countClean(context, files);
    rows.push({ name: `${name}: clean`, figure, unit, atLeast: files.length - spare });
    rows.push({
      name: `${name}: clean with no Clang`,
      figure: await countWithNoClang(context, files),
      unit,
    });
  }
  return rows;
};

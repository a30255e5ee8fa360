// node dist/bench/main.cjs [NAME...] [--device FILTER]. Without a window it needs only dist/ and koffi.
import { readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { cpus } from 'node:os';
import { dirname, join, parse } from 'node:path';
import { parseArgs } from 'node:util';
import { Engine } from '../engine';
import { chooseDevice } from '../shared/device/choice';
import { messageOf } from '../shared/problem';
import type { BenchContext, Row, Suite } from './suite';
import { formatTable, isMet } from './table';

const SUITES = join(__dirname, 'suites');

/** A name also stands for the suites that begin with it: `window` for `window-run`. */
function selectSuites(names: readonly string[]): string[] {
  const all = readdirSync(SUITES).map((file) => parse(file).name);
  if (!names.length) {
    return all.filter((suite) => process.env.CLWB_LAUNCH || !suite.startsWith('window-'));
  }
  return names.flatMap((name) => {
    const found = all.filter((suite) => suite === name || suite.startsWith(`${name}-`));
    if (!found.length) throw new Error(`No suite is named ${name}. There are: ${all.join(', ')}.`);
    return found;
  });
}

function report(error: unknown): void {
  console.error(messageOf(error));
  process.exitCode = 1;
}

async function runSuite(name: string, context: BenchContext): Promise<Row[]> {
  console.error(`Running ${name}...`);
  const { suite }: { suite: Suite } = createRequire(__filename)(join(SUITES, `${name}.cjs`));
  return suite(context);
}

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { device: { type: 'string' } },
  });
  const names = selectSuites(positionals);
  const dist = dirname(__dirname);
  const engine = new Engine({ workerScript: join(dist, 'worker.cjs') });
  try {
    const device = chooseDevice((await engine.devices()).devices, values.device);
    console.log(`Device: ${device.name} (${device.platform})`);
    console.log(`Host: ${cpus().length} × ${cpus()[0]?.model}, Node ${process.versions.node}`);
    const rows: Row[] = [];
    for (const name of names) {
      await runSuite(name, { engine, device, dist }).then((more) => rows.push(...more), report);
    }
    console.log(`\n${formatTable(rows)}`);
    if (!rows.every(isMet)) process.exitCode = 1;
  } finally {
    engine.dispose();
  }
}

main().catch(report);

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { chromium } from '@playwright/test';
import { median } from '../../shared/statistics/summary';
import { makeFolder } from '../../testing/folders';
import type { Suite } from '../suite';

const SAMPLES = 7;

/** Named at the first start, which would show the welcome page. Later starts restore its tab. */
const KERNEL = resolve('examples/saxpy/saxpy.cl');

/** A debugger that attached during the start would slow both sides, and flatter the ratio. */
const UNDISTURBED_MS = 2500;

async function debuggerAddress(stderr: Readable): Promise<string> {
  for await (const line of createInterface(stderr)) {
    const address = /^DevTools listening on (\S+)/.exec(line)?.[1];
    if (address) return address;
  }
  throw new Error('Electron ended before its window opened.');
}

/** The connection ends with the process: closing it first can take half a minute. */
async function readEditorReady(address: string): Promise<number> {
  const context = (await chromium.connectOverCDP(address, { noDefaults: true })).contexts()[0]!;
  const page = context.pages()[0] ?? (await context.waitForEvent('page'));
  const ready = await page.waitForFunction(() => {
    const [mark] = performance.getEntriesByName('editor-ready');
    return mark && performance.timeOrigin + mark.startTime;
  });
  return (await ready.jsonValue())!;
}

/** From the start of the process to the editor showing its text, in milliseconds. */
async function timeStart(launch: string, userData: string, ...files: string[]): Promise<number> {
  const { executable, args } = JSON.parse(launch);
  const flags = [`--user-data-dir=${userData}`, '--remote-debugging-port=0'];
  const started = Date.now();
  const app = spawn(executable, [...args, ...flags, ...files], {
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  const exited = once(app, 'exit');
  try {
    const [address] = await Promise.all([debuggerAddress(app.stderr), sleep(UNDISTURBED_MS)]);
    return (await readEditorReady(address)) - started;
  } finally {
    app.kill();
    await exited;
  }
}

export const suite: Suite = async () => {
  const folder = makeFolder();
  const [app, baseline]: [number[], number[]] = [[], []];
  // In turns, so that a change in the machine's load falls on both.
  for (let i = 0; i < SAMPLES; i++) {
    app.push(
      await timeStart(process.env.CLWB_LAUNCH!, join(folder, 'app'), ...(i ? [] : [KERNEL])),
    );
    baseline.push(await timeStart(process.env.CLWB_BASELINE_LAUNCH!, join(folder, 'baseline')));
  }
  return [
    {
      name: 'Start to a usable editor',
      figure: median(app),
      unit: 'ms',
      baseline: { name: 'only Monaco', figure: median(baseline) },
      atMost: 1.5,
    },
  ];
};

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'jsonc-parser';
import { afterAll, expect, it } from 'vitest';
import { application, APPLICATIONS, editFile } from '../../../testing/capture';
import { clwbJson } from '../../../testing/clwb';
import { removeFolders } from '../../../testing/folders';

afterAll(removeFolders);

/** A kernel, and an edit of its source that changes what the application prints. */
const EDITS = {
  pyopencl: ['scale', '*= gain', '*= gain + 1'],
  opencv: ['threshold', 'sdata > (thresh) ? (T)(max_val) : (T)(0)', '(T)(1)'],
  clblast: ['XaxpyFaster', 'const real alpha = GetRealArg(arg_alpha);', 'const real alpha = 0;'],
};

it.each(APPLICATIONS)(
  '%s: cold and warm, its jobs pass, and an edit goes back',
  { timeout: 600_000 },
  async (name) => {
    const app = application(name);
    const cold = await app.capture();
    const printed = app.run();
    // CLBlast keeps its binaries in memory, and the program uses them in its second round.
    if (name !== 'clblast') expect(readdirSync(app.cache)).not.toEqual([]);
    const warm = await app.capture();

    for (const captured of [cold, warm]) {
      expect(captured).toMatchObject({ exit: 0, exitCode: 0, output: printed });
      expect(captured.messages).not.toMatch(/Launch \d+ of|no source/);
      expect(captured.kernels.length).toBeGreaterThanOrEqual(4);
      for (const { jobs, totalNs } of captured.kernels)
        expect([jobs.length, totalNs > 0]).toEqual([1, true]);
      for (const job of captured.jobs) {
        expect(parse(readFileSync(job, 'utf8'))).toHaveProperty('expect');
        expect(await clwbJson(['run', job], { env: app.env })).toMatchObject({ exit: 0 });
      }
    }

    const [kernel, old, text] = EDITS[name];
    const [job] = warm.kernels.find(({ name }) => name === kernel).jobs;
    editFile(join(warm.folder, parse(readFileSync(job, 'utf8')).sources[0]), old, text);
    const edited = await app.capture({ flags: ['--replace', warm.folder, '--kernel', kernel] });
    const { launches, replaced, before } = edited.kernels.find(({ name }) => name === kernel);
    expect([edited.exit, replaced.source, before.launches]).toEqual([0, launches, launches]);
    expect(edited.output).not.toBe(printed);
    expect(app.run()).toBe(printed);
  },
);

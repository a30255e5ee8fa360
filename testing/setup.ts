import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';

// No test may read or add to the history, peaks and tuning results of whoever runs it.
const data = (process.env.CLWB_DATA = mkdtempSync(join(tmpdir(), 'clwb-data-')));
afterAll(() => rmSync(data, { recursive: true, force: true }));

import { rmSync } from 'node:fs';
import * as fs from 'node:fs/promises';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import type { RemoteSystem } from '../../../shared/host';
import { createSerialQueue } from '../../../shared/serial';
import { installedDrivers } from '../../supervisor/installed-drivers';
import type { CacheEntry } from '../messages';
import { CACHE, findEntry } from './cache';

/** Other users of a shared server must not read anyone's data. */
const PRIVATE = { recursive: true, mode: 0o700 };

const temporary = new Set<string>();
process.on('exit', () => {
  for (const path of temporary) rmSync(path, { recursive: true, force: true });
});

async function remove(path: string): Promise<void> {
  await fs.rm(path, { recursive: true, force: true });
  temporary.delete(path);
}

const partialFile = (id: string) => join(CACHE, 'partial', id);

const writes = createSerialQueue();

/** Keeps writes in order without blocking, since a slow disk must not stop the heartbeat. */
function inTurn(write: () => Promise<void>): Promise<void> {
  return writes(write).catch(({ message }: Error) => {
    throw new Error(`The cache can't be written (${message}). XDG_CACHE_HOME there moves it.`);
  });
}

function allocationIn(env: NodeJS.ProcessEnv): RemoteSystem['allocation'] {
  const { SLURM_JOB_ID: job, SLURMD_NODENAME: node, SLURM_STEP_GPUS: gpus } = env;
  return job && node ? { job, node, gpus } : undefined;
}

/** All that a relay can be asked, apart from running workers. */
export const METHODS = {
  describe: (_: undefined): RemoteSystem => ({
    platform: process.platform,
    arch: process.arch,
    node: process.versions.node,
    cache: CACHE,
    allocation: allocationIn(process.env),
  }),

  drivers: (_: undefined) => installedDrivers(),

  /** In a worker, this failure would look like a crash of the driver. */
  loadKoffi(workerScript: string): void {
    try {
      createRequire(workerScript)('koffi');
    } catch (error) {
      const reason = (error as Error).message.split('\n')[0];
      const advice = `Delete ${dirname(workerScript)}, and check that programs may run from there.`;
      throw new Error(`The koffi binary can't be loaded (${reason}). ${advice}`, { cause: error });
    }
  },

  find: (entries: readonly CacheEntry[]) => Promise.all(entries.map(findEntry)),

  append: ({ id, bytes }: { id: string; bytes: Uint8Array }) =>
    inTurn(async () => {
      const path = partialFile(id);
      if (!temporary.has(path)) await fs.mkdir(dirname(path), PRIVATE);
      temporary.add(path);
      await fs.appendFile(path, bytes);
    }),

  keep: ({ id, name }: { id: string; name: string }) =>
    inTurn(async () => {
      await fs.mkdir(dirname(join(CACHE, name)), PRIVATE);
      await fs.rename(partialFile(id), join(CACHE, name));
      temporary.delete(partialFile(id));
    }),

  discard: ({ id }: { id: string }) => inTurn(() => remove(partialFile(id))),

  async makeFolder(_: undefined): Promise<string> {
    const folder = await fs.mkdtemp(join(tmpdir(), 'clwb-'));
    temporary.add(folder);
    return folder;
  },

  removeFolder: remove,

  async read({ path, position, length }: { path: string; position: number; length: number }) {
    const file = await fs.open(path);
    const { buffer, bytesRead } = await file
      .read(new Uint8Array(length), 0, length, position)
      .finally(() => file.close());
    if (bytesRead < length) throw new Error(`${path} became shorter while it was being read.`);
    return buffer;
  },
};

export type RelayMethods = typeof METHODS;

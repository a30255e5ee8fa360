import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { version } from '../../package.json';
import type { RemoteSystem } from '../../shared/host';
import { fail } from '../../shared/problem';
import type { CacheEntry } from './messages';

/** What a host needs to run workers. The worker is its first file. */
export type WorkerFiles = readonly (CacheEntry & { readonly bytes: Buffer })[];

const NEEDED = /\.(cjs|node)$|^(index\.js|package\.json|LICENSE.*)$/;

/** By their names inside the package. */
function neededFiles(root: string, folder = ''): string[] {
  return readdirSync(join(root, folder), { withFileTypes: true }).flatMap((entry) => {
    if (entry.isFile()) return NEEDED.test(entry.name) ? [folder + entry.name] : [];
    const inside = entry.isDirectory() && entry.name !== 'node_modules';
    return inside ? neededFiles(root, `${folder}${entry.name}/`) : [];
  });
}

/** npm installs koffi's binary for this machine alone. Those for others are in dist/koffi. */
function binaryFolders(workerScript: string, koffi: string, target: string): string[] {
  const searched = createRequire(join(koffi, 'index.cjs')).resolve.paths('koffi') ?? [];
  return [
    ...searched.map((modules) => join(modules, `@koromix/koffi-${target}`)),
    join(dirname(workerScript), 'koffi', target),
  ];
}

const versionIn = (folder: string): string | false =>
  existsSync(join(folder, 'package.json')) &&
  JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')).version;

/** Its folder is named after its contents, so that two builds never share one. */
export function workerFilesFor(
  workerScript: string,
  host: string,
  { platform, arch }: RemoteSystem,
): WorkerFiles {
  const koffi = dirname(createRequire(workerScript).resolve('koffi'));
  const target = `${platform}-${arch}`;
  const binary = binaryFolders(workerScript, koffi, target).find(
    (folder) => versionIn(folder) === versionIn(koffi),
  );
  if (!binary) {
    const message = `${host} runs ${platform} on the processor ${arch}, and this copy of CL Workbench has no koffi binary for that.`;
    fail('device', message, {
      hints: [`In a source checkout, "npm run hosts -- ${target}" adds it, if koffi has one.`],
    });
  }
  const packaged = (name: string, root: string) =>
    neededFiles(root)
      .sort()
      .map((file) => ({ name: `node_modules/${name}/${file}`, path: join(root, file) }));
  const files = [
    { name: 'worker.cjs', path: workerScript },
    ...packaged('koffi', koffi),
    ...packaged(`@koromix/koffi-${target}`, binary),
  ].map(({ name, path }) => ({ name, bytes: readFileSync(path) }));

  const hash = createHash('sha256');
  for (const { name, bytes } of files) hash.update(name).update(bytes);
  const folder = `workers/${version}-${hash.digest('hex').slice(0, 16)}`;
  return files.map(({ name, bytes }) => ({ name: `${folder}/${name}`, size: bytes.length, bytes }));
}

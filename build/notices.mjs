import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { BUNDLES } from './bundles.mjs';
import { ROOT } from './paths.mjs';
import { filesOf } from './stamps.mjs';

/** @param {string} folder */
function noticeOf(folder) {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const texts = readdirSync(folder)
    .filter((file) => /^(licen[cs]e|thirdpartynotices)/i.test(file))
    .map((file) => readFileSync(join(folder, file), 'utf8').trim());
  return [`==== ${name} ${version} (${license}) ====`, ...texts].join('\n\n');
}

/** Gathers the licences of the packages that are inside the named bundles, which must be built. */
export function buildNotices(names = Object.keys(BUNDLES)) {
  const packages = names
    .flatMap((name) => filesOf(BUNDLES[name]?.out ?? ''))
    .flatMap((file) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? []);
  const notices = [...new Set(packages)].sort().map((folder) => noticeOf(resolve(ROOT, folder)));
  writeFileSync(join(ROOT, 'dist/THIRD-PARTY-NOTICES.txt'), `${notices.join('\n\n\n')}\n`);
}

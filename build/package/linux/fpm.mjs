#!/usr/bin/env node
// electron-builder makes a .deb with fpm, which it downloads from GitHub. This takes the same
// command line and gives the work to the system's dpkg-deb.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { parseArgs } from 'node:util';
import { main, run } from '../../commands.mjs';

const TEXT = /** @type {const} */ ({ type: 'string', default: '' });
/** @type {{ type: 'string', multiple: true, default: string[] }} */
const LIST = { type: 'string', multiple: true, default: [] };

// An option that is not here is an error, so that a new one can't be lost unnoticed.
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    'input-type': { ...TEXT, short: 's' },
    'output-type': { ...TEXT, short: 't' },
    force: { type: 'boolean' },
    depends: { ...LIST, short: 'd' },
    'deb-recommends': LIST,
    'deb-compression': TEXT,
    'deb-priority': TEXT,
    'after-install': TEXT,
    'after-remove': TEXT,
    architecture: TEXT,
    category: TEXT,
    description: TEXT,
    iteration: TEXT,
    license: TEXT,
    maintainer: TEXT,
    name: TEXT,
    package: TEXT,
    url: TEXT,
    vendor: TEXT,
    version: TEXT,
  },
});

/** @param {string} root */
const controlOf = (root) =>
  Object.entries({
    Package: values.name,
    Version: [values.version, values.iteration].filter(Boolean).join('-'),
    Architecture: values.architecture,
    Maintainer: values.maintainer,
    'Installed-Size': parseInt(execFileSync('du', ['-sk', root], { encoding: 'utf8' })),
    Depends: values.depends.join(', '),
    Recommends: values['deb-recommends'].join(', '),
    Section: values.category,
    Priority: values['deb-priority'],
    Homepage: values.url,
    Description: values.description,
  })
    .map(([field, value]) => `${field}: ${value}\n`)
    .join('');

await main(() => {
  process.umask(0o022);
  const root = fs.mkdtempSync(`${values.package}-`);
  try {
    for (const mapping of positionals) {
      const split = mapping.lastIndexOf('=');
      const target = join(root, mapping.slice(split + 1));
      fs.mkdirSync(dirname(target), { recursive: true });
      run(['cp', '-aT', mapping.slice(0, split), target]);
    }
    const control = controlOf(root);
    fs.mkdirSync(join(root, 'DEBIAN'));
    fs.writeFileSync(join(root, 'DEBIAN/control'), control);
    run(['install', values['after-install'], join(root, 'DEBIAN/postinst')]);
    run(['install', values['after-remove'], join(root, 'DEBIAN/postrm')]);
    run(['chmod', '-R', 'go=u,go-w', root]);
    const compression = values['deb-compression'].replace(/^gz$/, 'gzip');
    run(['dpkg-deb', '--root-owner-group', `-Z${compression}`, '--build', root, values.package]);
  } finally {
    fs.rmSync(root, { recursive: true, force: true });
  }
});

// electron-builder's configuration. Paths are relative to the checkout.
import { join } from 'node:path';
import { OPENCL_LOADER, WINDOW } from '../needs.mjs';
import { CHECKOUT_CACHE } from '../paths.mjs';

/** @typedef {import('electron-builder').Configuration} Configuration */

const HERE = 'build/package';
export const EXECUTABLE = 'cl-workbench';

/** Becomes /usr/bin/clwb. */
export const CLWB_LINK = {
  path: join(CHECKOUT_CACHE, 'clwb-link'),
  target: `../../opt/${EXECUTABLE}/clwb`,
};

const KERNEL = { ext: 'cl', name: 'OpenCL kernel', description: 'OpenCL kernel', role: 'Editor' };

/** @type {Configuration} */
const COMMON = {
  appId: 'dev.cl-workbench.app',
  icon: `${HERE}/icon.svg`,
  artifactName: '${name}-${version}-${os}-${arch}.${ext}',
  publish: null,
  // The worker and koffi are copied to remote hosts, and clwb is given the examples by their paths.
  asar: false,
  files: [
    'dist/*.{cjs,txt,so,dll}',
    'dist/{koffi,renderer}/**',
    '{docs,examples,schema}/**',
    '{README.md,LICENSE}',
    {
      from: 'node_modules/koffi',
      to: 'node_modules/koffi',
      filter: ['**/*.{cjs,js,json,txt}', '!{doc,vendor}'],
    },
    { from: 'node_modules/@koromix', to: 'node_modules/@koromix' },
  ],
  electronLanguages: ['en', 'en-US'],
};

/** @type {Configuration} */
const LINUX = {
  // It names the folder under /opt, and Chromium's sandbox can't start from a path with a space.
  productName: EXECUTABLE,
  extraMetadata: {
    desktopName: `${EXECUTABLE}.desktop`,
    homepage: `file:///opt/${EXECUTABLE}/resources/app/README.md`,
  },
  linux: {
    target: ['AppImage', 'deb'],
    executableName: EXECUTABLE,
    executableArgs: ['%F'],
    category: 'Development',
    synopsis: 'Workbench for OpenCL kernels',
    maintainer: 'CL Workbench contributors',
    desktop: { entry: { Name: 'CL Workbench', Keywords: 'OpenCL;GPU;kernel;profiler;' } },
    extraFiles: [{ from: `${HERE}/linux/clwb`, to: 'clwb' }],
    fileAssociations: [
      { ...KERNEL, mimeType: 'text/x-opencl-src' },
      { ext: 'clwb.json', description: 'CL Workbench job', mimeType: 'application/x-clwb-job' },
    ],
  },
  deb: {
    artifactName: '${name}_${version}_${arch}.${ext}',
    packageCategory: 'devel',
    compression: 'gz',
    depends: [`${OPENCL_LOADER.apt} | libopencl1`, ...WINDOW.flatMap((need) => need.apt ?? [])],
    recommends: ['pocl-opencl-icd', 'oclgrind', 'clang', 'openssh-client'],
    fpm: [`${CLWB_LINK.path}=/usr/bin/clwb`],
  },
};

// Windows and macOS go by the last extension alone, so they can't tell a job from other JSON.

/** @type {Configuration} */
const WINDOWS = {
  win: {
    target: ['nsis'],
    fileAssociations: [KERNEL],
    extraFiles: [{ from: `${HERE}/windows/clwb.cmd`, to: 'bin/clwb.cmd' }],
    extraResources: [{ from: `${HERE}/windows/path.ps1`, to: 'path.ps1' }],
  },
  nsis: { include: `${HERE}/windows/installer.nsh`, perMachine: false },
};

/** @type {Configuration} */
const MAC = {
  mac: {
    target: ['dmg', 'pkg'],
    // Linux binaries, for SSH hosts.
    signIgnore: ['dist/koffi'],
    category: 'public.app-category.developer-tools',
    fileAssociations: [KERNEL],
    extraResources: [{ from: `${HERE}/mac/clwb`, to: 'clwb' }],
  },
  pkg: { scripts: 'mac/pkg-scripts', isRelocatable: false },
};

/** @type {Record<string, Configuration>} */
const SYSTEMS = { linux: LINUX, win32: WINDOWS, darwin: MAC };

/**
 * A new copy each time, since electron-builder changes what it is given.
 * @param {string} platform As `process.platform` names it.
 * @param {string} output
 * @returns {Configuration}
 */
export function configure(platform, output) {
  if (!SYSTEMS[platform]) throw new Error(`There is no installer for ${platform}.`);
  return {
    ...structuredClone({ ...COMMON, ...SYSTEMS[platform] }),
    directories: { buildResources: HERE, output },
    // koffi comes built, and everything else is in the bundles.
    beforeBuild: async () => false,
  };
}

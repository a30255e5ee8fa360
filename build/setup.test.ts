import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { isInstalled } from './dependencies.mjs';
import { hasDisplay } from './display.mjs';
import { checkIntegrity } from './electron-fallback.mjs';
import { electronSources } from './electron.mjs';
import { CLANG, OCLGRIND, OPENCL, TESTS, WINDOW } from './needs.mjs';
import { makeIfStale } from './stamps.mjs';
import { consentOf, planInstall, quote } from './system.mjs';

function machine({ programs = ['apt-get'], libraries = [], drivers = [], ...rest } = {}) {
  return {
    root: false,
    terminal: false,
    env: {},
    hasProgram: (name) => programs.includes(name),
    hasLibrary: (name) => libraries.includes(name),
    list: (folder) => (folder === '/etc/OpenCL/vendors' ? drivers : []),
    ...rest,
  };
}

describe('system packages', () => {
  test.each([
    ['apt-get', 'apt-get satisfy -y --no-install-recommends ocl-icd-libopencl1 pocl-opencl-icd'],
    ['dnf', "dnf install -y 'libOpenCL.so.1()(64bit)' pocl"],
    ['pacman', 'pacman -S --needed --noconfirm ocl-icd pocl'],
    ['zypper', "zypper --non-interactive install 'libOpenCL.so.1()(64bit)' pocl"],
  ])('a machine with %s and no driver gets PoCL', (program, command) => {
    expect(quote(planInstall(OPENCL, machine({ programs: [program] })).install)).toBe(command);
  });

  test.each([{ drivers: ['nvidia.icd'] }, { env: { OCL_ICD_VENDORS: '/opt/icd' } }])(
    'a machine with a driver gets nothing: %o',
    (driver) => {
      const plan = planInstall(OPENCL, machine({ libraries: ['libOpenCL.so.1'], ...driver }));
      expect(plan).toEqual({ missing: [] });
    },
  );

  test('the tests get PoCL even beside another driver', () => {
    const { install } = planInstall(TESTS, machine({ drivers: ['nvidia.icd', 'rusticl.icd'] }));
    expect(install).toEqual(expect.arrayContaining(['pocl-opencl-icd', 'oclgrind', 'xvfb']));
    expect(install).not.toContain('mesa-opencl-icd');
  });

  test('Oclgrind is offered unless it is on the PATH or named', () => {
    const plan = (facts) => planInstall([OCLGRIND], machine(facts));
    expect(plan().install.at(-1)).toBe('oclgrind');
    expect(plan({ programs: ['apt-get', 'oclgrind'] })).toEqual({ missing: [] });
    expect(plan({ env: { CLWB_OCLGRIND: '/opt/oclgrind.so' } })).toEqual({ missing: [] });
  });

  test('Clang is offered unless one of 14 or newer may be there', () => {
    const missing = (name) => planInstall([CLANG], machine({ programs: ['dnf', name] })).missing;
    expect(['clang-13', 'clang-15', 'clang'].map(missing)).toEqual([['Clang'], [], []]);
  });

  test('an unknown package manager leaves only the names of what is missing', () => {
    expect(planInstall(OPENCL, machine({ programs: ['apk'] }))).toEqual({
      missing: ['libOpenCL.so.1', 'an OpenCL driver'],
    });
  });

  test.each(['apt', 'dnf', 'pacman', 'zypper'])('%s has all that the app needs', (name) => {
    expect([...OPENCL, ...WINDOW].filter((need) => !need[name])).toEqual([]);
  });

  test.each([
    [{ root: true }, 'act'],
    [{ programs: ['sudo'], terminal: true }, 'ask'],
    [{ programs: ['sudo'] }, 'tell'],
    [{ programs: ['sudo'], env: { CLWB_INSTALL: 'yes' } }, 'act'],
    [{ terminal: true }, 'tell'],
  ])('with %o the set-up will %s', (facts, consent) => {
    expect(consentOf(machine(facts))).toBe(consent);
  });
});

describe('Electron', () => {
  const fresh = { system: 'linux-x64', hasOfficial: false, hasFallback: false };

  test.each([
    [{}, ['official', 'registry']],
    [{ choice: 'registry', hasOfficial: true }, ['registry']],
    [{ choice: 'official', hasFallback: true }, ['official']],
    [{ hasFallback: true }, ['registry']],
    [{ hasFallback: true, hasOfficial: true }, ['official', 'registry']],
    [{ system: 'darwin-arm64' }, ['official']],
  ])('%o tries %o', (facts, sources) => {
    expect(electronSources({ ...fresh, ...facts })).toEqual(sources);
  });

  test('a choice that cannot be met is refused', () => {
    expect(() => electronSources({ ...fresh, choice: 'github' })).toThrow(/"official" or/);
    expect(() => electronSources({ ...fresh, choice: 'registry', system: 'win32-x64' })).toThrow(
      /linux-x64 only/,
    );
  });

  test('a download with another checksum is refused', () => {
    expect(() => checkIntegrity(new Uint8Array(8))).toThrow(/checksum/);
  });
});

test('npm packages are installed again only when the lock file asks for others', () => {
  const locked = { '': { version: '1' }, a: { version: '2' }, b: { version: '3', optional: true } };
  expect(isInstalled(locked, { a: { version: '2' }, extra: { version: '9' } })).toBe(true);
  expect(isInstalled(locked, { a: { version: '1' } })).toBe(false);
  expect(isInstalled(locked, {})).toBe(false);
});

test('only Linux can lack a display', () => {
  expect(hasDisplay({}, 'linux')).toBe(false);
  expect(hasDisplay({ WAYLAND_DISPLAY: 'wayland-0' }, 'linux')).toBe(true);
  expect(hasDisplay({}, 'darwin')).toBe(true);
});

test('a target is made again when its input changes or its output goes', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'clwb-stamps-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const [input, output] = [join(folder, 'in'), join(folder, 'out')];
  async function make() {
    writeFileSync(output, '');
    return [input, output];
  }
  const made = () => makeIfStale('out', make, folder);
  writeFileSync(input, 'a');
  expect([await made(), await made()]).toEqual([true, false]);
  writeFileSync(input, 'ab');
  expect([await made(), await made()]).toEqual([true, false]);
  rmSync(output);
  expect(await made()).toBe(true);
});

import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { DEVICE_PROPERTIES, PLATFORM_PROPERTIES } from '../shared/device/properties';
import { ALL_DRIVERS, driverEnvironment, DRIVERS } from '../testing/drivers';
import * as library from '.';

const { and, bestDevice, byName, byProfile, byVersion, CL, describePlatform, not } = library;
const { getDevices, getPlatform, getPlatforms, parseProfile } = library;

Object.assign(process.env, driverEnvironment(...ALL_DRIVERS));
const [pocl] = getPlatforms(byName('portable'));

describe('platforms', () => {
  it('are found by filter and by id', () => {
    expect(getPlatforms()).toHaveLength(3);
    const old = getPlatforms(and(byProfile('FULL_PROFILE'), not(byVersion(3))));
    expect(old.map(({ name }) => name)).not.toContain(pocl.name);
    expect(getPlatform(pocl.id).name).toBe('Portable Computing Language');
    expect(getPlatform(1n)).toBeUndefined();
  });

  it("can't be changed, but can be copied with a change", () => {
    expect(() => (pocl.name = 'x')).toThrow(TypeError);
    expect(() => pocl.extensions.add('x')).toThrow(TypeError);
    expect(() => pocl.getDevices()[0].extensions.push('x')).toThrow(TypeError);
    const copy = describePlatform({ ...pocl, profile: 'EMBEDDED_PROFILE' });
    expect([pocl, copy].filter(byProfile('EMBEDDED_PROFILE'))).toEqual([copy]);
    expect(copy.extensions.has('cl_khr_icd')).toBe(true);
    expect(describePlatform({ version: 'OpenCL 2.1 x' }).version).toMatchObject({
      major: 2,
      minor: 1,
    });
  });

  it('have one of two profiles', () => {
    expect(library.PROFILES.map(parseProfile)).toEqual(['FULL_PROFILE', 'EMBEDDED_PROFILE']);
    expect(() => parseProfile('full_profile')).toThrow('not an OpenCL profile');
  });

  it('list devices by mask, filter and id', () => {
    const [cpu] = pocl.getDevices(CL.DEVICE_TYPE_CPU | CL.DEVICE_TYPE_GPU);
    expect(pocl.deviceCount).toBe(1);
    expect(pocl.getDevices('gpu')).toEqual([]);
    expect(pocl.getDevices(undefined, not(library.hasFp64))).toEqual([]);
    expect(pocl.getDevices('cpu', 'fp64')[0].id).toBe(cpu.id);
    expect(pocl.getDevice(cpu.id).name).toBe(cpu.name);
    expect(getDevices('not fp64').map(({ platform }) => platform)).toEqual(['rusticl']);
    expect(() => bestDevice('mem>=1000TiB')).toThrow('is rejected by mem>=1000TiB');
  });

  it('answer a parameter by name or number, as text or as its type', () => {
    const [cpu] = pocl.getDevices();
    expect(pocl.getInfoString(CL.PLATFORM_NAME)).toBe(pocl.name);
    expect(pocl.getInfo('CL_PLATFORM_EXTENSIONS')).toEqual([...pocl.extensions]);
    expect(cpu.getInfo(CL.DEVICE_IMAGE_SUPPORT)).toBe(true);
    expect(cpu.getInfoString('CL_DEVICE_ADDRESS_BITS')).toBe('64');
    const CL_DEVICE_PLATFORM = 0x1031;
    expect(new BigUint64Array(cpu.getInfo(CL_DEVICE_PLATFORM).buffer)[0]).toBe(pocl.id);
    expect(() => pocl.getInfoString(0x7777)).toThrow(
      'clGetPlatformInfo failed with CL_INVALID_VALUE',
    );
    expect(() => pocl.getInfo('CL_DEVICE_NAME')).toThrow('not the name of an info parameter');
  });
});

describe("against the system's headers", () => {
  const header = (name) => readFileSync(`/usr/include/CL/${name}`, 'utf8');
  const defines = /#define +(CL_\w+) +(?:(0x\w+)|\(1 << (\d+)\))/g;
  const defined = Object.fromEntries(
    [...(header('cl.h') + header('cl_ext.h')).matchAll(defines)].map(([, name, hex, bit]) => [
      name,
      hex ? Number(hex) : 2 ** bit,
    ]),
  );

  it('has the right constants', () => {
    for (const [name, value] of Object.entries(CL)) expect(value, name).toBe(defined[`CL_${name}`]);
    for (const [name, [param]] of Object.entries({ ...PLATFORM_PROPERTIES, ...DEVICE_PROPERTIES }))
      expect(param, name).toBe(defined[name]);
  });
});

describe.each(ALL_DRIVERS)('against clinfo on %s', (driver) => {
  /** Follows the memory that is free at the moment. */
  const VARYING = /GLOBAL_MEM_SIZE|MAX_MEM_ALLOC_SIZE|MAX_CLOCK_FREQUENCY|IMAGE_MAX_BUFFER_SIZE/;
  const unpack = (hex) => [hex >>> 22, (hex >>> 12) & 0x3ff, hex & 0xfff].join('.');
  const words = (text) =>
    String(text)
      .split(/[\s|;,]+/)
      .filter((word) => word && word !== 'CL_NONE')
      .sort();

  function asOurs(name, printed, ours) {
    if (typeof ours === 'boolean') return { CL_TRUE: true, CL_FALSE: false }[printed];
    if (typeof ours === 'number') return VARYING.test(name) ? expect.any(Number) : Number(printed);
    if (name.endsWith('NUMERIC_VERSION')) return unpack(printed);
    return words(printed.replace(/:(0x\w+|0)\b/g, (_, hex) => ` ${unpack(hex)}`));
  }

  it('has every core property, with the same value', () => {
    const env = { ...process.env, ...driverEnvironment(driver) };
    const raw = execFileSync('clinfo', ['--raw'], { env, encoding: 'utf8' });
    const device = bestDevice(DRIVERS[driver]);
    const all = { ...getPlatform(device.platformId).getAllInfo(), ...device.getAllInfo() };
    // OpenCL 2.0 renamed it.
    all.CL_DEVICE_QUEUE_PROPERTIES = all.CL_DEVICE_QUEUE_ON_HOST_PROPERTIES;
    // clinfo looks for this bit in single precision only.
    all.CL_DEVICE_DOUBLE_FP_CONFIG &&= all.CL_DEVICE_DOUBLE_FP_CONFIG.filter(
      (bit) => !bit.endsWith('_SQRT'),
    );
    const rows = [...raw.matchAll(/^(?:\[.*?\])? +(CL_(?:DEVICE|DRIVER|PLATFORM)_\w+) *(.*)$/gm)];
    const core = rows.filter(
      ([, name, printed]) =>
        (name in all || !/_(KHR|EXT|INTEL|AMD|NV)$/.test(name)) && !printed.startsWith('<'),
    );
    expect(core.length).toBeGreaterThan(70);
    for (const [, name, printed] of core) {
      const ours = all[name];
      const plain = ['boolean', 'number'].includes(typeof ours) || name.endsWith('NUMERIC_VERSION');
      expect.soft(plain ? ours : words(ours), name).toEqual(asOurs(name, printed.trim(), ours));
    }
  });
});

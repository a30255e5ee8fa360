import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { COMMAND_TYPES, commandKind, commandTypeFromC, parseCommandType } from './command-types';
import { ErrorCode, getErrcodeName, parseErrorCode } from './error-codes';

const HEADERS = '/usr/include/CL';

function definitions(pattern) {
  return readdirSync(HEADERS)
    .filter((file) => file.endsWith('.h') && !['cl_platform.h', 'cl_half.h'].includes(file))
    .flatMap((file) => [...readFileSync(`${HEADERS}/${file}`, 'utf8').matchAll(pattern)])
    .map(([, name, value]) => [name, Number(value)]);
}

describe.runIf(process.platform === 'linux')("against the system's headers", () => {
  it('has every error code', () => {
    const notErrors = /^CL_BUILD_(NONE|ERROR|IN_PROGRESS)$|_LIST_END_/;
    const codes = definitions(/#define +(CL_\w+) +(-\d+)/g).filter(
      ([name]) => !notErrors.test(name),
    );
    expect(codes.length).toBeGreaterThan(90);
    expect(ErrorCode).toMatchObject(Object.fromEntries(codes));
  });

  it('has every command type', () => {
    const types = definitions(/#define +(CL_COMMAND_(?!BUFFER_)\w+) +(0x\w+)/g);
    expect(types.length).toBeGreaterThan(55);
    expect(types.map(([, value]) => commandTypeFromC(value))).toEqual(types.map(([name]) => name));
  });
});

describe('error codes', () => {
  it("prefers Khronos's name where two share a number", () => {
    expect(getErrcodeName(-1010)).toBe('CL_INVALID_DX9_MEDIA_ADAPTER_KHR');
    expect(parseErrorCode('CL_INVALID_DX9_DEVICE_INTEL')).toBe(-1010);
  });

  it('puts the number in the name of an unknown code', () => {
    expect(getErrcodeName(-77)).toBe('CL_UNKNOWN_ERROR(-77)');
  });

  it.each([
    '-54',
    ' −54\n',
    '0xFFFFFFCA',
    '0xffffffffffffffca',
    '-0x36',
    '4294967242',
    'CL_INVALID_WORK_GROUP_SIZE',
    'cl_invalid_work_group_size',
    'Invalid_Work_Group_Size',
  ])('reads %j', (text) => expect(parseErrorCode(text)).toBe(-54));

  it.each(['', '-', '1.5', '0x', 'constructor', '4294967296', '-2147483649', '9'.repeat(30)])(
    'refuses %j',
    (text) => expect(parseErrorCode(text)).toBeUndefined(),
  );
});

describe('command types', () => {
  it('lists the 31 core types first', () => {
    const core = Array.from({ length: 31 }, (_, i) => commandTypeFromC(0x11f0 + i));
    expect(COMMAND_TYPES.slice(0, 31)).toEqual(core);
    expect(core.at(-1)).toBe('CL_COMMAND_SVM_MIGRATE_MEM');
    expect(commandTypeFromC(0x120f)).toBe('CL_COMMAND_UNKNOWN');
  });

  it('parses exact names only', () => {
    expect(COMMAND_TYPES.map(parseCommandType)).toEqual(COMMAND_TYPES);
    for (const name of ['cl_command_task', 'TASK', 'toString', ''])
      expect(() => parseCommandType(name)).toThrow('not an OpenCL command type');
  });

  it.each([
    ['TASK', 'kernel'],
    ['WRITE_BUFFER_RECT', 'write'],
    ['READ_IMAGE', 'read'],
    ['COPY_IMAGE_TO_BUFFER', 'copy'],
    ['SVM_MEMFILL', 'fill'],
    ['UNMAP_MEM_OBJECT', 'map'],
    ['BARRIER', 'sync'],
    ['GENERATE_MIPMAP_IMG', 'other'],
    ['UNKNOWN', 'other'],
  ])('counts %s as %s', (type, kind) => expect(commandKind(`CL_COMMAND_${type}`)).toBe(kind));
});

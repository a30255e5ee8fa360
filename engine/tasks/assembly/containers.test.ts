import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { unpack } from './containers';
import { disassemble } from './disassemble';

const open = (name: string) => unpack(readFileSync(join(import.meta.dirname, 'fixtures', name)));
afterEach(() => vi.unstubAllEnvs());

test("NVIDIA's binary is PTX", async () => {
  const { extension, code } = open('nvidia.ptx');
  expect(extension).toBe('ptx');
  expect((await disassemble(code[0]!)).text).toContain('.entry hoard(');
});

test("Intel's holds machine code and IR, and a missing tool is named", async () => {
  const { code } = open('intel-cpu.elf');
  expect(code.map(({ title }) => title)).toEqual(['Machine code', 'LLVM IR']);
  vi.stubEnv('PATH', import.meta.dirname);
  expect((await disassemble(code[0]!)).missing).toMatch(/^Install objdump/);
});

// What llc makes of a kernel "twice" for gfx900.
test("AMD's is read by llvm-objdump, which is the tool to install", async () => {
  const [code] = open('amd-gfx900.elf').code;
  expect((await disassemble(code)).text).toMatch(/<twice>:[^]*s_endpgm/);
  vi.stubEnv('PATH', import.meta.dirname);
  expect((await disassemble(code)).missing).toMatch(/^Install llvm-objdump.*package llvm/);
});

test('a binary of an unknown kind has no code to show', () => {
  expect(unpack(new Uint8Array([1, 2, 3]))).toEqual({ extension: 'bin', code: [] });
});

import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { outlineAssembly } from './outline';

const outline = (text) =>
  outlineAssembly([
    [
      undefined,
      { assembly: { listings: [{ title: 'Code', text }], resources: {} }, build: { kernels: [] } },
    ],
  ]);

test('PTX that is only numbered anew is the same, and its instructions are counted', () => {
  const ptx = readFileSync('engine/tasks/assembly/fixtures/nvidia.ptx', 'utf8');
  const renumbered = ptx.replace(/(%rd?|%f)(\d+)/g, (_, kind, number) => kind + (+number + 3));
  expect(renumbered).not.toBe(ptx);
  expect(outline(renumbered)).toEqual(outline(ptx));
  expect(outline(ptx).figures.get('Code').get('ret')).toBe(`${ptx.match(/\bret;/g).length}`);
});

test('machine code loses its addresses, and keeps its registers', () => {
  const code = (at, register) =>
    `\nprogram:     file format elf64-x86-64\n\n0000${at}0 <k>:\n    ${at}0:\tmov    %${register},%rax\n    ${at}3:\tjne    ${at}0 <k+0x${at}>\n`;
  expect(outline(code('11', 'r8'))).toEqual(outline(code('2f', 'r8')));
  expect(outline(code('11', 'r8')).texts).not.toEqual(outline(code('11', 'r9')).texts);
  expect(outline(code('11', 'r8')).figures.get('Code').get('Instructions')).toBe('2');
});

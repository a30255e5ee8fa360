import { expect, test } from 'vitest';
import { useEngine } from '../../testing/engine';
import { rejectsParameterless, withFillers } from './parameterless';

const { run } = useEngine('oclgrind');

test("NVIDIA's rejection is told from other failures", () => {
  const log =
    "ptxas application ptx input, line 27; fatal   : Parsing error near '}': syntax error";
  expect(rejectsParameterless(log)).toBe(true);
  expect(rejectsParameterless("ptxas fatal   : Unresolved extern function 'f'")).toBe(false);
});

test('a filler goes into a kernel that a macro defines, and past comments', () => {
  const source = (list) => `#define K(n) kernel void \\\n n##_x(${list}) {}
    kernel /* ; */ void a(${list}/* none */) {}
    kernel void b(global void *p) {}`;
  expect(withFillers(source(''))).toBe(source('int clwb_filler'));
});

test('only kernels without parameters get a filler, and they run without an argument', async () => {
  const source = withFillers(`
    int seven(void) { return 7; }
    __kernel __attribute__((reqd_work_group_size(1, 1, 1))) void a(void) { printf("%d", seven()); }
    kernel void b() {}
    kernel void c(int x) { seven(); }`);
  expect(source.match(/\w+\(int clwb_filler\)/g)).toEqual([
    'a(int clwb_filler)',
    'b(int clwb_filler)',
  ]);
  const report = await run(source, { steps: [{ kernel: 'a', global: [1] }] });
  expect(report).toMatchObject({ problems: [], printf: '7' });
});

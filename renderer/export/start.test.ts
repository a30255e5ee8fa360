import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { useWorkbench } from '../../testing/workbench';

const source = (value) =>
  `__kernel void set(__global int *x) { x[get_global_id(0)] = ${value}; }\n`;

const app = useWorkbench('pocl');
const exportAs = (language) => app.command(`export.${language}`, { open: ['out'] });

test('the kernel in the window is exported as it stands, asking before a file is replaced', async () => {
  await app.open({ 'set.cl': source(1), 'out/main.py': 'mine' }, 'set.cl');
  app.type(source(42));
  const cancelled = exportAs('python');
  expect(await app.answer()).toBe('Replace 1 file in out?');
  await cancelled;
  expect([app.read('out/main.py'), app.status(), app.problems()]).toEqual(['mine', '', []]);

  const replaced = exportAs('python');
  await app.answer('Replace');
  expect(await app.answer()).toBe('Exported main.py');
  await replaced;
  const printed = execFileSync('/usr/bin/python3', [app.path('out/main.py')]);
  expect(String(printed)).toContain('x[i] = 42 42');

  app.type(source('nothing'));
  await exportAs('c');
  expect(app.problems()[0]).toContain('nothing');
  expect(app.status()).toBe('Export failed');
});

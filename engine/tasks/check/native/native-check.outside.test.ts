// rusticl takes seconds to compile each kernel with probes.
import { expect, test } from 'vitest';
import { useEngine, writeJob } from '../../../../testing/engine';
import { faultsOf, NATIVE_CASES, rowsOf } from '../../../../testing/native-cases';
import { checkJob } from '../../..';

const { engine } = useEngine('rusticl');

const check = (source, job) => checkJob(engine, { file: writeJob(source, job), native: true });

test.each(NATIVE_CASES)('on rusticl: $name', { timeout: 600_000 }, async (one) => {
  expect(faultsOf(one, await check(one.source, one.job))).toEqual([]);
});

test('a loop that the driver would cut short in silence is named', async () => {
  const source = `kernel void spin(global volatile uint *count) {
  for (uint left = 10 + (get_global_id(0) == 5); left; left -= 2) count[get_global_id(0)]++;
}`;
  const buffers = { count: { type: 'uint', shape: [8], init: { fill: 0 } } };
  const report = await check(source, {
    buffers,
    steps: [{ kernel: 'spin', global: [8], args: ['count'] }],
  });
  expect(rowsOf(report)).toEqual([
    expect.stringMatching(/^error timeout 2: .*work-item 5 was still/),
  ]);
});

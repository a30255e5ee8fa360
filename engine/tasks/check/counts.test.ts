import { expect, test } from 'vitest';
import { CountReader } from './counts';

const table = (kernel) =>
  `Instructions executed for kernel '${kernel}':\n` +
  '              16 - load global (64 bytes)\n' +
  '               2 - call _Z10atomic_incPU3AS3Vi()\n\n';

test('wherever the output is cut, counts and printf come apart', () => {
  const output = `${table('clwb_probe')}a 😀${table('k')}7 - no count\n${table('k')}end`;
  for (let cut = 0; cut <= output.length; cut++) {
    const reader = new CountReader();
    const printed = reader.push(output.slice(0, cut)) + reader.push(output.slice(cut));
    expect(printed + reader.end()).toBe('a 😀7 - no count\nend');
    const memory = {
      global: { loads: { bytes: 128 } },
      local: { stores: { count: 4, bytes: 16 } },
    };
    expect(reader.kernels(new Map())).toMatchObject([{ launches: 2, instructions: 36, memory }]);
  }
});

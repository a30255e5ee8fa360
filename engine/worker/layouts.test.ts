import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DRIVERS } from '../../testing/drivers';
import { useEngine } from '../../testing/engine';

// rusticl takes half a minute to compile a kernel with so many loads.
const drivers = ['pocl', 'oclgrind'] as const;
const { run, values } = useEngine(...drivers);

const field = fc.record({
  scalar: fc.constantFrom('char', 'uchar', 'short', 'ushort', 'int', 'uint', 'long', 'float'),
  width: fc.constantFrom(1, 1, 1, 2, 3, 4, 8),
  earlier: fc.option(fc.nat(), { freq: 2, nil: undefined }),
  lengths: fc.oneof(fc.constant([]), fc.array(fc.integer({ min: 1, max: 2 }), { maxLength: 2 })),
  attribute: fc.constantFrom('', '', '', '__attribute__((aligned(32)))'),
});
const struct = fc.record({
  fields: fc.array(field, { minLength: 1, maxLength: 4 }),
  attribute: fc.constantFrom('', '', '__attribute__((packed))', '__attribute__((aligned(64)))'),
});

/** Each struct's declaration, and the C expression for each of its scalars in order. */
const structs: { text: string; scalars: string[] }[] = [];
for (const { fields, attribute } of fc.sample(struct, { seed: 4, numRuns: 24 })) {
  const small = structs.flatMap(({ scalars }, i) => (scalars.length <= 8 ? [i] : []));
  const members = fields.map(({ scalar, width, earlier, lengths, attribute }, i) => {
    const inner = earlier === undefined ? undefined : small[earlier % small.length];
    const components = width > 1 ? Array.from({ length: width }, (_, c) => `.s${c}`) : [''];
    const type = inner === undefined ? scalar + (width > 1 ? width : '') : `S${inner}`;
    const scalars = lengths.reduceRight(
      (tails, length) => Array.from({ length }, (_, k) => tails.map((t) => `[${k}]${t}`)).flat(),
      inner === undefined ? components : structs[inner]!.scalars,
    );
    return {
      text: `${type} f${i}${lengths.map((length) => `[${length}]`).join('')} ${attribute};`,
      scalars: scalars.map((tail) => `.f${i}${tail}`),
    };
  });
  structs.push({
    text: `typedef struct ${attribute} { ${members.map((m) => m.text).join(' ')} } S${structs.length};`,
    scalars: members.flatMap((member) => member.scalars),
  });
}

const reads = structs.flatMap(({ scalars }, i) => scalars.map((path) => `s${i}[1]${path}`));
const source = `${structs.map(({ text }) => text).join('\n')}
__kernel void k(__global int *out, ${structs.map((_, i) => `__global S${i} *s${i}`).join(', ')}) {
  ${reads.map((read, i) => `out[${i}] = ${read};`).join('\n')}
}`;

test.each(drivers)('%s finds each scalar of random structs where we put it', async (driver) => {
  const init = { expr: 'i * (lane % 100 + 1)' };
  const buffers = {
    out: { type: 'int', shape: [reads.length] },
    ...Object.fromEntries(structs.map((_, i) => [`s${i}`, { type: `S${i}`, shape: [2], init }])),
  };
  const steps = [{ kernel: 'k', global: [1], args: Object.keys(buffers) }];
  const report = await run(source, { buffers, steps }, { device: DRIVERS[driver] });
  expect(await values(report, 'out')).toEqual(
    structs.flatMap(({ scalars }) => scalars.map((_, lane) => (lane % 100) + 1)),
  );
});

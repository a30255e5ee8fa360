import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse } from '../../shared/c/statements';
import { builtinType } from '../../shared/types/builtin';
import { lanesOf } from '../../shared/types/lanes';
import { SCALARS } from '../../shared/types/scalars';
import { countNonFinite } from './non-finite';
import { pointerUse } from './pointer-use';

test.each([
  ['p[i] = 1; p[j].x = 2; *p = 3; p->a[1] = s.p[0];', 'stores'],
  ['vstore4(f(v), i, p + 4);', 'stores'],
  ['x = p[i] == 2 ? p[q[i]].y : vload2(0, p);', 'loads'],
  ['p[i] += 1;', 'mixed'],
  ['++p[i];', 'mixed'],
  ['p[p[0]] = 1;', 'mixed'],
  ['atomic_inc(&p[i]);', 'mixed'],
  ['x = *p; p[0] = 1;', 'mixed'],
  ['helper(p);', 'mixed'],
  ['vstore4(helper(p), 0, q);', 'mixed'],
  ['q = p + 1;', 'mixed'],
])('%s: %s', (code, use) => {
  expect(pointerUse(parse(code), 'p')).toBe(use);
});

test.each(['half', 'float', 'float3', 'double', 'double2'])(
  'one NaN or Inf is found anywhere in %s',
  (name) => {
    const type = builtinType(name);
    const lanes = lanesOf(type);
    const drawn = [
      fc.nat(63),
      fc.nat(lanes.length - 1),
      fc.constantFrom(NaN, Infinity, -Infinity, 65504),
    ] as const;
    fc.assert(
      fc.property(...drawn, (index, lane, value) => {
        const view = new DataView(new ArrayBuffer(64 * type.size));
        SCALARS[lanes[lane].scalar].write(view, index * type.size + lanes[lane].offset, value);
        const tally = (hit) =>
          hit ? { count: 1, first: 10 + index } : { count: 0, first: Infinity };
        expect(countNonFinite(type, [{ first: 10, view }])).toEqual({
          NaN: tally(Number.isNaN(value)),
          Inf: tally(Math.abs(value) === Infinity),
        });
      }),
      { seed: 6 },
    );
  },
);

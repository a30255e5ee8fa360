import fc from 'fast-check';
import { expect, test } from 'vitest';
import { BUILTINS } from '../../../shared/language/builtins';
import type { Capabilities } from '../../../shared/language/needs';
import { languageService as service } from './service';

const HEADER = `#define real4 float4
// One particle.
typedef struct Body {
  real4 where; // Mass in w.
  struct { int2 cell; } grid;
  struct Body *next;
} Body;
enum { RED, GREEN = 2 };
float pull(Body a, float soft);
`;
const version = { text: '', major: 3, minor: 0 };
const device: Capabilities = {
  ...{ name: 'Plain', version, languageVersion: version, extensions: ['cl_khr_icd'], features: [] },
  ...{ fp64: false, fp16: false, images: true },
};

/** `|` marks the place, inside a kernel. */
function at(line: string) {
  const marked = `#include "inc/body.h"
float pull(Body a, float soft) { float hidden; return soft; }
__kernel __attribute__((reqd_work_group_size(8, 1, 1)))
void step(__global const Body *restrict bodies, unsigned int n) {
  float3 sum = (float3)(0, 1, 2), *other;
  for (int k = 0; k < n; k++) { int inner; }
  ${line}
  int later;
}`;
  const others = [
    { path: '/p/inc/body.h', text: HEADER },
    { path: '', text: '#define TILE 16' },
  ];
  return {
    path: '/p/a.cl',
    text: marked.replace('|', ''),
    offset: marked.indexOf('|'),
    others,
    device,
  };
}
const names = (line: string) => service.complete(at(line)).map(({ name }) => name);

test('completion offers what is in scope, and no more', () => {
  const found = names('s|');
  const wanted = 'sum other bodies n pull Body GREEN TILE real4 sqrt float16 gridStride'.split(' ');
  expect(wanted.filter((name) => !found.includes(name))).toEqual([]);
  const unwanted = 'hidden k inner later where kernel1d convert_int_rte packed s'.split(' ');
  expect(unwanted.filter((name) => found.includes(name))).toEqual([]);
  expect(names('convert_int_|')).toContain('convert_int_rte');
  expect(names('for (int j = 0; j < n; j++) sum += |;')).toContain('j');
});

test.each([
  ['bodies[n + 1].|', 'where grid next'],
  ['bodies->next->gr|', 'where grid next'],
  ['bodies->grid.|', 'cell'],
  ['sum.xy.|', 'x y xy s0 s1 lo hi even odd'],
  ['(*bodies).where.hi.|', 'x y xy s0 s1 lo hi even odd'],
  ['unfinished\n sum = 2 * (float2)(1).|', 'x y xy s0 s1 lo hi even odd'],
  ['vload2(0, other).|', 'x y xy s0 s1 lo hi even odd'],
  ['\n#pragma OPENCL EXTENSION |', 'cl_khr_icd'],
  ['n.|', ''],
  ['sum = 1.|', ''],
  ['// s|', ''],
  ['printf("s|");', ''],
])('after %s come: %s', (line, expected) => expect(names(line).join(' ')).toBe(expected));

test('names that lack a typed letter are left out', () => {
  const found = service.complete(at('gGid|'), 'gGid').map(({ name }) => name);
  expect(found).toContain('get_global_id');
  expect(found).not.toContain('sqrt');
});

test('what the device lacks is marked', () => {
  const lacking = service.complete(at('|')).flatMap(({ name, lacking }) => (lacking ? name : []));
  expect(lacking).toEqual(expect.arrayContaining(['double2', 'M_PI', 'work_group_reduce_add']));
  expect(lacking).not.toContain('read_imagef');
  expect(service.describe(at('dou|ble x;'))!.notes[1]).toContain('Plain lacks double precision');
});

test.each([
  ['bod|ies', '__global const Body *restrict bodies'],
  ['|other', 'float3 *other'],
  ['TILE|', '#define TILE 16'],
  ['sum.z|y', 'float2 zy'],
  ['m|ad(1, 2, 3)', 'gentype mad(gentype a, gentype b, gentype c)'],
  ['convert_uchar4_sat_r|te(sum)', 'uchar4 convert_uchar4_sat_rte(gentype x)'],
  ['sum.|w', undefined],
])('hover on %s shows %s', (line, signature) => {
  expect(service.describe(at(line))?.signatures[0]).toBe(signature);
});

test('hover shows the comment of a declaration, as plain text', () => {
  expect(service.describe(at('bodies->wh|ere'))!.notes[0]).toBe('Mass in w\\.');
  expect(service.describe(at('Bo|dy b;'))!.notes[0]).toBe('One particle\\.');
});

test('signature help finds the call and the argument', () => {
  const call = service.callAt(at('pull(bodies[min(1, 2)], (1 + |'))!;
  expect(call.signatures[0]!.slice(...call.parameters[0]![call.argument]!)).toBe('float soft');
  expect(service.callAt(at('if (|'))).toBeUndefined();
  expect(service.callAt(at('for (int j = 0, m = min(j, |'))!.argument).toBe(1);
});

test('a definition is the nearest, with a body, in any file', () => {
  expect(service.definition(at('pu|ll'))).toMatchObject({ file: '/p/a.cl', line: 2, column: 7 });
  expect(service.definition(at('int n; |n = 1;'))).toMatchObject({ line: 7, column: 7 });
  expect(service.definition(at('bodies->ne|xt'))).toMatchObject({ file: '/p/inc/body.h', line: 6 });
  expect(service.definition({ ...at(''), offset: 12 })).toMatchObject({ file: '/p/inc/body.h' });
});

test('the outline lists definitions, also after an unfinished line', () => {
  const text = `${HEADER}void f() { g(1, \n}\nkernel void k() {}`;
  expect(service.outline({ path: 'b', text }).map(({ kind, name }) => `${kind} ${name}`)).toEqual([
    ...['macro real4', 'type Body', 'enumerator RED', 'enumerator GREEN', 'function f', 'kernel k'],
  ]);
});

test('every built-in but C’s own keywords is described, with its patterns expanded', () => {
  const faulty = [...BUILTINS.values()].filter(
    ({ kind, summary, signatures }) =>
      (!summary && kind !== 'keyword') || /[{}$]/.test(summary + signatures),
  );
  expect(faulty).toEqual([]);
});

test('no unfinished text makes a question fail', () => {
  const words =
    'struct enum typedef for __attribute__ kernel float4 a b ( ) [ ] { } ; , . -> * = " /* #define \n';
  const texts = fc.array(fc.constantFrom(...words.split(' ')), { maxLength: 30, size: 'max' });
  const property = fc.property(texts, fc.nat(), (parts, place) => {
    const text = parts.join(' ');
    const query = { path: 'c', text, offset: place % (text.length + 1) };
    for (const ask of Object.values(service)) ask(query);
    return service.outline(query).every(({ name, offset }) => text.startsWith(name, offset));
  });
  fc.assert(property, { seed: 5, numRuns: 500 });
});

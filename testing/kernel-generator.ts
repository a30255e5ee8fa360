// Random kernels with no undefined behaviour, in all the forms that the rewriter must follow.
import fc from 'fast-check';

/** Each work-item has this many `uint`s of global and of local memory to itself. */
export const OWN_WORDS = 16;
export const GROUP_SIZE = 4;

const PRELUDE = `#define AT(p, i) (p)[(i) & 7]
#define TWICE(statement) do { statement; statement; } while (0)
typedef struct { uint tag; uint2 pair; uint row[3]; } Item;
typedef struct { global uint *to; } Holder;
constant uint TABLE[8] = {3, 1, 4, 1, 5, 9, 2, 6};
uint counted(uint *calls, uint value) { ++*calls; return value; }
global uint *either(global uint *a, global uint *b, uint which) { return which & 1 ? a : b; }
Item made(uint tag) { Item item = {.row = {tag, 2, 3}, .tag = tag + 1, .pair = (uint2)(tag)}; return item; }
uint passed(local uint *shared, uint value) {
  shared[get_local_id(0)] = value;
  barrier(CLK_LOCAL_MEM_FENCE);
  value = shared[(get_local_id(0) + 1) % ${GROUP_SIZE}];
  barrier(CLK_LOCAL_MEM_FENCE);
  return value;
}`;

type Text = fc.Arbitrary<string>;

/** One of `forms`, with each `<name>` in it filled from that part. */
function oneOf(forms: readonly string[], part: (name: string) => Text): Text {
  return fc.constantFrom(...forms).chain((form) => {
    const names = [...form.matchAll(/<([a-z]+)>/g)].map(([, name]) => name!);
    return fc
      .tuple(...names.map(part))
      .map((texts) => form.replace(/<[a-z]+>/g, () => texts.shift()!));
  });
}

/** For each kind of part, its forms that end the nesting, and then the others. */
const FORMS: Readonly<Record<string, readonly [string[], string[]]>> = {
  place: [
    ['a', 'b', 'v.y', 'item.tag', '*p', 'g[3]', 'l[5]', 'item.pair.hi', '((global Item *)g)->tag'],
    [
      ...[
        'g[<number> & 15]',
        'AT(l, <number>)',
        '*(own + (<number> & 7))',
        'item.row[<number> % 3]',
      ],
      ...['(<number> & 7)[p]', '((global uint4 *)g)[<number> & 3].z', '*either(g, p, <number>)'],
      ...[
        'holder.to[<number> & 7]',
        '(a & 2 ? g + 1 : p)[<number> & 7]',
        '((global Item *)g)->row[<number> % 3]',
      ],
    ],
  ],
  number: [
    ['a', 'b', '7u', 'seed', 'v.w', 'g[1]', 'sizeof(a++)'].map((one) => `(uint)${one}`),
    [
      ...[
        '<place>',
        '<place>',
        '(<number> + <number>)',
        '(<number> * <number>)',
        '(<number> >> 3)',
      ],
      ...['counted(&calls, <number>)', '(<number> / (<number> | 1))', 'TABLE[<number> & 7]'],
      ...['(<number> & 1 ? <number> : <number>)', '(uint)(<number> & 1 && counted(&calls, b))'],
      ...['(uint)(-(int)(<number> & 255) * (int)(<number> & 255) % 7)', 'made(<number>).tag'],
      ...[
        '(<lanes>).s2',
        '(uint)fmin(fabs(<real>), 9e3f)',
        '((global uchar *)g)[<number> & 63] + 0u',
      ],
    ].map((one) => `(${one})`),
  ],
  real: [
    ['x', '0.3f', 'M_PI_F'],
    [
      '(<real> * <real> + <real>)',
      '(<real> - -x * 0.7f)',
      '(float)(<number> & 15)',
      'sin(<real>)',
      '(<real> / 3)',
    ],
  ],
  lanes: [
    ['v', 'v.wzyx', 'vload4(1, g)'],
    [
      '(uint4)(<number>)',
      '(uint4)(v.lo, <number>, 1)',
      '(<lanes> + <lanes>)',
      'vload4(<number> & 3, l)',
    ],
  ],
  statement: [
    [
      'a++;',
      '--g[2];',
      'p = g + (b & 7);',
      '*p++ += 1; p--;',
      'item = made(a);',
      '*(global Item *)g = item;',
    ],
    [
      ...[
        '<place> = <number>;',
        '<place> += <number>;',
        '<place> ^= <number>;',
        'c = (<place>)++; b += c;',
      ],
      ...[
        'x = fmod(<real>, 9);',
        'x = fmod(x, 3); x += <real> * 0.01f;',
        'v = <lanes>;',
        'v.xz *= (<lanes>).odd;',
      ],
      ...[
        'vstore4(<lanes>, <number> & 3, g);',
        'c = atomic_add(l + (<number> & 7), <number>); a ^= c;',
      ],
      ...[
        'TWICE(<place> -= <number>);',
        '{ uchar small = a; small *= 3; small += 0.5f; a += small; }',
      ],
      ...[
        'if (<number> & 2) <statement> else { <statement> }',
        '{ global uint *q = either(p, g, a); q[1] = <number>; }',
      ],
      'for (uint i = 0; i < 3; i++) { if (<number> & 1) continue; <statement> if (b & 4) break; }',
      'switch (<number> % 3) { case 0: <statement> case 1: b++; break; default: <statement> }',
    ].map((one) => `{ ${one} }`),
  ],
};

/** What all of the group run together. Each is used once: with more, PoCL takes minutes to build. */
const TOGETHER = [
  'a += passed(shared, <number>);',
  'for (uint i = 0; i < seed % 3; i++) { b ^= passed(shared, a); if (a & 1) continue; <statement> }',
  'if (seed & 1) { <statement> barrier(CLK_GLOBAL_MEM_FENCE); } else <statement>',
  '{ uint i = 0; do { if (i == seed % 2) break; a = passed(shared, b); } while (++i < 2); }',
];

function part(name: string, depth: number): Text {
  const [ends, nests] = FORMS[name]!;
  return oneOf(depth ? nests : ends, (inner) => part(inner, depth - 1));
}

function routine(statements: readonly string[], index: number): string {
  return `uint routine${index}(global uint *g, local uint *l, local uint *shared, uint seed) {
  uint a = g[0] + seed, b = ${index}, c, calls = 0, own[8] = {a, b};
  float x = 0.5f;
  uint4 v = (uint4)(a, 1, 2, b);
  Item item = made(b);
  global uint *p = g;
  Holder holder = {g + 2};
  ${statements.join('\n  ')}
  return a + 3 * b + 1000 * calls + own[a & 7] + as_uint(x) + v.x + v.z + item.tag + item.row[1] + l[a & 15];
}`;
}

/** A kernel `generated(global uint *data, global uint *results, uint seed)` that calls every routine. */
export function generateKernel(seed: number, statements = 6): string {
  const bodies = TOGETHER.map((together, i) => {
    const forms = Array<string>(statements).fill('<statement>');
    forms.splice(i, 0, together);
    const body = fc.tuple(...forms.map((form) => oneOf([form], (name) => part(name, 3))));
    return fc.sample(fc.noBias(body), { seed: seed * TOGETHER.length + i, numRuns: 1 })[0]!;
  });
  const calls = bodies.map(
    (_, i) => `results[i * ${TOGETHER.length} + ${i}] = routine${i}(g, l, shared, seed + ${i});`,
  );
  return `${PRELUDE}
${bodies.map(routine).join('\n')}
kernel void generated(global uint *data, global uint *results, uint seed) {
  local uint all[${GROUP_SIZE}][${OWN_WORDS}], shared[${GROUP_SIZE}];
  size_t i = get_global_id(0);
  global uint *g = data + i * ${OWN_WORDS};
  local uint *l = all[get_local_id(0)];
  event_t copy = async_work_group_copy(all[0], g - get_local_id(0) * ${OWN_WORDS}, ${GROUP_SIZE * OWN_WORDS}, 0);
  wait_group_events(1, &copy);
  ${calls.join('\n  ')}
}`;
}

/** The job of a generated kernel. */
export function generatedJob(seed: number) {
  const items = 2 * GROUP_SIZE;
  return {
    options: '-w',
    buffers: {
      data: { type: 'uint', shape: [items * OWN_WORDS], init: { random: [0, 1e6], seed } },
      results: { type: 'uint', shape: [items * TOGETHER.length] },
    },
    steps: [
      {
        kernel: 'generated',
        global: [items],
        local: [GROUP_SIZE],
        args: ['data', 'results', seed],
      },
    ],
  };
}

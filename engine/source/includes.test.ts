import { symlinkSync, truncateSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { inspectJob, runJob } from '..';
import { ALL_DRIVERS, DRIVERS } from '../../testing/drivers';
import { useEngine, writeJob } from '../../testing/engine';
import { exportAndRun } from '../../testing/export';
import { makeFolder, writeFiles } from '../../testing/folders';

const { engine, values } = useEngine(...ALL_DRIVERS);
const device = DRIVERS.oclgrind;

const gain = (value) => `#define GAIN ${value}\n`;
const found = (test) => `#if ${test}\n${gain(3)}#else\n${gain(1)}#endif`;
const SPIRV = Buffer.from([3, 2, 0x23, 7, 0, 0, 1, 0]);

/** Each leaves GAIN at 3, in a folder that has a header with 1 wherever a wrong turn leads. */
const FORMS = {
  '__has_include in an -I folder': found('__has_include("gain.h") && __has_include(<gain.h>)'),
  '__has_include of nothing': found('!__has_include("absent.h") && !__has_include(S(absent.h))'),
  '__has_include of a binary': found('__has_include("blob.h")'),
  '__has_include, computed': found('__has_include ( S(FOLDER/gain.h) )'),
  '__has_include, wrapped': `#ifndef __has_include\n#define __has_include(x) 0\n#define HAS(x) 0
#else\n#define HAS(x) __has_include(#x)\n#endif\n${found('HAS(gain.h) && !HAS(absent.h)')}`,
  '__has_include in a macro': `#define HAVE __has_include("gain.h")\n${found('HAVE')}`,
  'a stringified name': '#include S(FOLDER/gain.h)',
  'a pasted name': '#define CAT(a, b) a ## b\n#include S(CAT(ga, in).h)',
  'a name with a space': '#include S(two words.h)',
  'a variadic macro': '#define V(first, ...) S(__VA_ARGS__)\n#define W V\n#include W(0, gain.h)',
  'an angled name in a macro': '#define ANGLED <gain.h>\n#include ANGLED',
  "a name from the job's defines": '#include NAMED',
  'a number from a param': '#include S(v/VARIANT/gain.h)',
  'a name with another extension': '#define OTHER "table.def"\n#include OTHER',
  'an absolute folder over a default': `#ifndef ROOT\n#define ROOT v/1\n#endif\n#include S(ROOT/gain.h)`,
  "a name that the compiler's macros choose": `#ifndef __OPENCL_VERSION__\n#define DIR ../job/v/1
#else\n#define DIR ../job/v/3\n#endif\n#include S(DIR/gain.h)`,
  "a name with the compiler's version": '#include S(cl/__OPENCL_C_VERSION__/gain.h)',
  'one directive for two headers': `#define WHICH 1\n#include "pick.h"\n#undef GAIN\n#undef WHICH
#define WHICH 3\n#include "pick.h"`,
  'a macro from a header that a macro names': '#include S(names.h)\n#include LATER',
  'joined lines': '#inc\\\nlude \\ \r\n"ga\\\nin.h"',
  comments: '/* a\n b */ # /* c */ include /* d\n e */ "gain.h" // f',
  'no space': '\f#include<gain.h>',
  'a digraph': '%:include "gain.h"',
  'a lone CR': '\r#include "gain.h"\r',
  'an apostrophe in dead text': '#if 0\nit\'s\n#endif\n#include "gain.h"',
  'a comment mark in a string': '#define OPEN "/*"\n#include "gain.h" /* */',
  backslashes: '#include "v\\3\\gain.h"',
  '#include_next': '#include <chain.h>',
  '#import': '#import "counted.h"\n#import "./counted.h"',
  '#pragma once through a link': '#include "once.h"\n#undef GAIN\n#include "again.h"\n' + gain(3),
  'a step up from a link': '#include "link/../3/gain.h"',
  'a cycle through a link': '#include "cycle.h"',
  'unreadable files that are not reached': `#if 0\n#include "blob.h"\n#include "huge.h"\n#endif
/*\n#include "blob.h"\n*/\n#include "gain.h"`,
  '-iquote': '#include "quoted.h"\n#if __has_include(<quoted.h>)\n#error\n#endif',
  '-isystem after -I': '#include <system.h>',
  '-include': '#define GAIN FORCED',
};

const root = makeFolder();
const folder = join(root, 'job');
writeFiles(folder, {
  'inc/gain.h': gain(3),
  'inc/chain.h': '#if __has_include_next(<chain.h>)\n#include_next <chain.h>\n#endif',
  'sys/chain.h': gain(3),
  'sys/gain.h': gain(1),
  'sys/system.h': '#include <gain.h>',
  'quote/quoted.h': gain(3),
  'forced.h': '#define FORCED 3',
  'two words.h': gain(3),
  'table.def': gain(3),
  'v/1/gain.h': gain(1),
  'v/3/gain.h': gain(3),
  '3/gain.h': gain(1),
  'cl/120/gain.h': gain(3),
  'cl/200/gain.h': gain(1),
  'pick.h': '#include S(v/WHICH/gain.h)',
  'names.h': '#define LATER "gain.h"',
  'counted.h': `constant int imported = 0;\n${gain(3)}`,
  'once.h': '#pragma once\nconstant int only = 0;',
  'cycle.h': `#ifndef CYCLE\n#define CYCLE\n#include "self/cycle.h"\n${gain(3)}#endif`,
  'blob.h': SPIRV,
  'huge.h': '',
});
truncateSync(join(folder, 'huge.h'), 2 ** 25);
symlinkSync('once.h', join(folder, 'again.h'));
symlinkSync('v/1', join(folder, 'link'));
symlinkSync('.', join(folder, 'self'));

const forms = Object.values(FORMS);
const QUOTE = '#define Q(x) #x\n#define S(x) Q(x)\n';
writeFiles(folder, {
  'forms.cl': `${QUOTE}${forms.map((form, i) => `${form}\nconstant int g${i} = GAIN;\n#undef GAIN\n`).join('')}
kernel void k(global int *dst) { ${forms.map((_, i) => `dst[${i}] = g${i};`).join(' ')} }`,
  'forms.clwb.json': {
    version: 1,
    sources: ['forms.cl'],
    options: `-isystem sys -I inc -iquote quote -include forced.h -cl-std=CL1.2 -DFOLDER=inc "-DROOT=${folder}/inc"`,
    params: { V: 3 },
    defines: { NAMED: '"gain.h"', VARIANT: '${V}' },
    buffers: { dst: { type: 'int', shape: [forms.length] } },
    steps: [{ kernel: 'k', global: [1], args: ['dst'] }],
    expect: { dst: { fill: 3 } },
  },
});
const file = join(folder, 'forms.clwb.json');

describe('every form of include', () => {
  test.each(ALL_DRIVERS)('leads to the right header on %s', async (driver) => {
    const report = await runJob(engine, { file, device: DRIVERS[driver] });
    const gains = await values(report, 'dst');
    expect(Object.keys(FORMS).filter((_, i) => gains[i] !== 3)).toEqual([]);
  });

  test('follows unsaved text', async () => {
    const texts = { [join(folder, 'v/3/gain.h')]: gain(5) };
    const gains = await values(await runJob(engine, { file, texts, device }), 'dst');
    expect(gains.filter((value) => value === 5)).toHaveLength(5);
  });

  test('is exported', async () => {
    const [{ status, stderr }] = await exportAndRun(engine, { file, device }, ['c']);
    expect([status, stderr]).toEqual([0, expect.not.stringContaining('error')]);
  });
});

test('a type is laid out from the header that macros choose, with its unsaved text', async () => {
  const source = `${QUOTE}#ifdef __OPENCL_VERSION__\n#define SIDE device\n#else\n#define SIDE host\n#endif
%:import S(SIDE/body.h)\nkernel void k(global Body *dst) {}`;
  const files = { 'host/body.h': 'typedef struct { int host; } Body;', 'device/body.h': '' };
  const file = writeJob(source, { steps: [] }, files);
  const texts = { [join(dirname(file), 'device/body.h')]: 'typedef struct { long a, b; } Body;' };
  const { build } = await inspectJob(engine, { file, texts, device });
  expect(build.kernels[0].args[0].layout).toMatchObject({ fields: [{ name: 'a' }, { offset: 8 }] });
});

test.each([
  ['#include \\\n"ok.h"\nint f() { return nope; }', 3, /undeclared identifier 'nope'/],
  ['\n#include "blob.h"', 2, /blob\.h is a SPIR-V module/],
  ['#define H "ok.h"\n#undef H\n#define H "absent.h"\n#include H', 4, /'absent\.h' file not found/],
  ['#if 0\n#define H "ok.h"\n#endif\n#include H', 4, /expected "FILENAME"/],
])('the error in %j is at its line', async (source, line, message) => {
  const file = writeJob(source, { steps: [] }, { 'ok.h': '', 'blob.h': SPIRV });
  const [first] = (await inspectJob(engine, { file, device })).problems;
  expect([basename(first.file), first.line]).toEqual(['kernel.cl', line]);
  expect(first.message).toMatch(message);
});

test.each([
  [SPIRV, /is a SPIR-V module/],
  [Buffer.from('BC\xC0\xDE\0', 'latin1'), /is LLVM bitcode/],
  [Buffer.from('\x7FELF\0', 'latin1'), /is a compiled binary/],
  [Buffer.from('kernel', 'utf16le'), /Save it as UTF-8/],
  [Buffer.from([1, 0, 0, 0]), /is a binary file/],
])('a source that is not text is named: %#', async (bytes, message) => {
  const file = join(makeFolder({ 'k.spv': bytes }), 'k.spv');
  expect((await inspectJob(engine, { file, device })).problems[0].message).toMatch(message);
});

import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import type { DeviceDescription } from '../../shared/device/model';
import type { Place } from '../../shared/problem';
import { SourceMap } from '../source/source-map';
import { withAdvice } from './advice';
import { readBuildLog, translateLog } from './build-log';
import { readResources } from './ptxas';

const fixture = (...path: string[]) => join(import.meta.dirname, 'fixtures', ...path);
const read = (...path: string[]) => readFileSync(fixture(...path), 'utf8');
const file = (name: string) => ({ path: fixture('programs', name), text: read('programs', name) });
const mapOf = (name: string) =>
  new SourceMap([{ file: file(`${name}.cl`) }], new Map([['gain.h', file('inc/gain.h')]]));
const at = ({ file, line, column }: Place) => `${basename(file!)}:${line}:${column}`;

function problemsIn(driver: string, log: string) {
  const map = mapOf(log.replace(/-.*/, ''));
  const spec = { folder: fixture('programs'), sources: [], options: '', defines: {} };
  const device = { name: 'Device', fp16: false } as DeviceDescription;
  const context = { spec, files: map.files, device, devices: [device] };
  return withAdvice(readBuildLog(read(driver, `${log}.log`), map), context);
}

// Each log is what that driver wrote for the program of the same name.
describe.each(['pocl', 'oclgrind', 'rusticl', 'intel', 'nvidia'])('the log of %s', (driver) => {
  test('leads into headers and macros, and counts characters', () => {
    const problems = problemsIn(driver, 'errors');
    expect(problems.map((p) => `${at(p)} ${p.severity}: ${p.message}`)).toEqual([
      "gain.h:2:40 error: use of undeclared identifier 'nope'",
      "errors.cl:4:24 error: use of undeclared identifier 'missing_gain'",
      "errors.cl:4:34 error: use of undeclared identifier 'undefined_name'",
      'errors.cl:3:18 warning: division by zero is undefined',
    ]);
    expect(problems[1]!.related!.map(at)).toEqual(['gain.h:1:24']);
    expect(translateLog(read(driver, 'errors.log'), mapOf('errors'))).toContain('errors.cl:4:34');
  });

  test('names the type for each parameter, once', () => {
    expect(problemsIn(driver, 'parameters').map((p) => [at(p), p.fixes![0]!.title])).toEqual([
      ['parameters.cl:1:46', 'Change size_t to ulong'],
      ['parameters.cl:1:58', 'Change bool to int'],
    ]);
  });

  test('gives way to the names of pasted characters', () => {
    expect(problemsIn(driver, 'pasted').map((p) => [at(p), p.message.split(',')[0]])).toEqual([
      ['pasted.cl:3:6', 'Pasted no-break space (U+00A0)'],
      ['pasted.cl:4:14', 'Pasted minus sign (U+2212)'],
    ]);
  });

  test('offers a type for an undefined macro, and nothing for a variable', () => {
    const define = [{ path: ['defines', 'REAL'], value: 'float' }];
    const edits = problemsIn(driver, 'real-undefined').map(({ fixes }) => fixes?.[0]?.job);
    expect(edits).toEqual([define, define, undefined]);
  });

  // Intel's driver has half, and Oclgrind does not link at build time.
  if (driver !== 'intel') {
    test('says that the device lacks half', () => {
      expect(problemsIn(driver, 'real-half')[0]!.message).toMatch(/^Device lacks half precision/);
    });
  }
  if (driver !== 'oclgrind') {
    test('puts a link error at the call', () => {
      const problems = problemsIn(driver, 'undefined');
      expect(problems.map(at)).toEqual(['undefined.cl:2:47']);
      expect(problems[0]!.message).toMatch(/^(Cannot find|Unresolved|Symbols not found).*absent/);
    });
  }
});

test('quoted source is not taken for a diagnostic', () => {
  const log = 'input.cl:1:1: warning: real\nprintf("a:1:2: error: quoted");\n^~~\n';
  expect(readBuildLog(log, mapOf('real')).map(({ message }) => message)).toEqual(['real']);
});

test("NVIDIA's verbose log gives registers and spills by kernel", () => {
  expect(readResources(read('nvidia', 'spill.log'))).toEqual({
    plain: { registers: 10, spillStores: 0, spillLoads: 0, stack: 0 },
    hoard: { registers: 32, spillStores: 2024, spillLoads: 2588, stack: 1432 },
  });
});

// Written after the forms in those drivers' users' reports.
test.each([
  ['/tmp/comgr-4a7d/input/CompileCLSource:4:9: error: no', 'errors.cl:4:9'],
  ['program_source:4:9: error: no', 'errors.cl:4:9'],
  ['"/tmp/OCL235T5.cl", line 4: error: no', 'errors.cl:4'],
  ['opencl-c.h:4:9: error: no\nint other(void);\n        ^', ''],
])('%j is placed at "%s"', (log, place) => {
  const [{ file = '', line, column, message }] = readBuildLog(log, mapOf('errors'));
  expect([basename(file), line, column].filter(Boolean).join(':')).toBe(place);
  expect(message).toBe('no');
});

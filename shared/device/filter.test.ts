import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { problemsOf } from '../problem';
import { chooseDevice, rankDevices } from './choice';
import { parseFilter } from './filter';
import {
  and,
  byExtension,
  byExtensions,
  byName,
  isGpu,
  not,
  or,
  rejectingTerms,
} from './predicates';

const GIB = 2 ** 30;
const device = (name, fields) => ({
  name,
  platform: 'Portable Computing Language',
  vendor: 'Intel',
  types: ['cpu'],
  simulator: false,
  profile: 'FULL_PROFILE',
  version: { major: 3, minor: 0 },
  extensions: [],
  computeUnits: 8,
  clockMHz: 1500,
  globalMemory: 4 * GIB,
  fp64: false,
  fp16: false,
  images: false,
  ...fields,
});
const sim = device('sim', {
  types: ['gpu', 'cpu', 'accelerator'],
  simulator: true,
  version: { major: 1, minor: 2 },
  globalMemory: GIB / 8,
});
const cpu = device('Core i7', {
  fp64: true,
  extensions: ['cl_khr_fp64', 'cl_khr_icd'],
  clockMHz: 5000,
});
const iris = device('Iris', {
  types: ['gpu'],
  platform: 'Intel Graphics',
  computeUnits: 96,
  fp16: true,
  profile: 'EMBEDDED_PROFILE',
  globalMemory: 26 * GIB,
});
const rtx = device('RTX', {
  types: ['gpu'],
  platform: 'CUDA',
  vendor: 'NVIDIA Corporation',
  computeUnits: 46,
  fp64: true,
  images: true,
  globalMemory: 8 * GIB,
});
const all = [sim, cpu, iris, rtx];

function problemOf(action) {
  try {
    action();
  } catch (error) {
    return problemsOf(error)[0];
  }
}

describe('filters', () => {
  it.each([
    ['  ', all],
    ['GPU', [sim, iris, rtx]],
    ['accelerator', [sim]],
    ['gpu fp64', [rtx]],
    ['gpu and not simulator', [iris, rtx]],
    ['fp16 or images', [iris, rtx]],
    ['cpu fp64 or fp16', [cpu, iris]],
    ['gpu(fp64 or fp16)', [iris, rtx]],
    ['not(gpu)', [cpu]],
    ['not not fp16', [iris]],
    ['name:"core I7"', [cpu]],
    ['name:“core i7”', [cpu]],
    ['vendor: nvidia', [rtx]],
    ['platform:portable', [sim, cpu]],
    ['profile:embedded', [iris]],
    ['ext:KHR_FP64', [cpu]],
    ['version>=2.0', [cpu, iris, rtx]],
    ['version<1.10', [sim]],
    ['mem>4GiB', [iris, rtx]],
    ['mem >= 4.1 GB cpu', [cpu]],
    ['mem=128M', [sim]],
    ['units>=46', [iris, rtx]],
    ['units!=8', [iris, rtx]],
  ])('%j', (text, expected) => expect(all.filter(parseFilter(text))).toEqual(expected));

  it.each([
    ['gpu fp46', 5, 'not a term'],
    ['gpu imgaes', 5, 'Did you mean images?'],
    ['h100', 1, 'name:h100'],
    ['gpu or', 7, 'at the end'],
    ['or gpu', 1, 'before "or"'],
    ['gpu (cpu', 5, 'never closed'],
    ['gpu)', 4, 'closes nothing'],
    ['name:"a', 6, 'quote'],
    ['mem>=lots', 6, 'takes a size'],
    ['name=x', 5, 'a colon'],
    ['gpu:1', 4, 'no value'],
    ['profile:half', 9, 'full or embedded'],
    ['name:😀 ?', 8, 'not a term'],
    ['constructor', 1, 'not a term'],
  ])('points at the fault in %j', (text, column, reason) => {
    const problem = problemOf(() => parseFilter(text));
    expect(problem).toMatchObject({ kind: 'input', column });
    expect(problem.message).toContain(`column ${column}:`);
    expect(problem.message).toContain(reason);
  });

  it('refuses nesting that would overflow the stack', () => {
    expect(problemOf(() => parseFilter('('.repeat(1e5))).message).toContain('more than 100 deep');
  });

  it('compiles any text, or blames a column inside it', () => {
    const piece = fc.constantFrom(...'gpu or not and ( ) name mem : >= " 4 GiB !'.split(' '), ' ');
    fc.assert(
      fc.property(fc.string({ unit: piece }), (text) => {
        const problem = problemOf(() => all.filter(parseFilter(text)));
        return !problem || (problem.kind === 'input' && problem.column <= text.length + 1);
      }),
      { seed: 1, numRuns: 1000 },
    );
  });
});

describe('predicates', () => {
  it('compose with plain functions, and name what rejects', () => {
    const filter = and(or(isGpu, byName('xeon')), not(byExtension('cl_khr_icd')), (d) => d.fp64);
    expect(all.filter(filter)).toEqual([rtx]);
    expect(rejectingTerms(filter, cpu)).toEqual(['gpu', 'name:xeon', 'not ext:cl_khr_icd']);
  });

  it("take whole names from a platform's set of extensions", () => {
    const platform = { extensions: new Set(cpu.extensions) };
    expect(byExtensions('cl_khr_icd', 'cl_khr_fp64')(platform)).toBe(true);
    expect(byExtensions('cl_khr_icd', 'cl_khr_fp')(platform)).toBe(false);
  });
});

describe('the choice of a device', () => {
  it('puts a card before an integrated GPU with more units, and software last', () => {
    const llvmpipe = device('llvmpipe (LLVM 15)', { types: ['gpu'] });
    expect(rankDevices([llvmpipe, ...all])).toEqual([rtx, iris, cpu, llvmpipe, sim]);
    expect(chooseDevice(all, 'cpu')).toBe(cpu);
  });

  it('says which term rejected each device', () => {
    expect(problemOf(() => chooseDevice([cpu, rtx], 'gpu mem>=16GiB'))).toMatchObject({
      kind: 'device',
      message: [
        'No device matches "gpu mem>=16GiB".',
        'Core i7 (Portable Computing Language) is rejected by gpu and mem>=16GiB.',
        'RTX (CUDA) is rejected by mem>=16GiB.',
      ].join('\n'),
    });
  });
});

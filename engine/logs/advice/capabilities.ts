import { BUILTINS } from '../../../shared/language/builtins';
import { type Need, NEEDS, newestStandard } from '../../../shared/language/needs';
import { listOf } from '../../../shared/text/quote';
import { addOption, type Advice, type ProblemContext, type Rule, UNKNOWN_NAME } from './rule';

function missingCapability(
  need: Need,
  { device, devices, problem }: ProblemContext,
  instead?: string,
): Advice {
  const able = devices.filter(need.met).map(({ name, platform }) => `${name} (${platform})`);
  const others = able.length
    ? [`${listOf(able, 'and')} ${able.length > 1 ? 'have' : 'has'} it.`]
    : devices.length
      ? ['No other device here has it.']
      : [];
  return {
    message: `${device.name} lacks ${need.label}: ${problem.message}`,
    hints: instead ? [...others, instead] : others,
  };
}

function precision(need: 'fp64' | 'fp16', found: ProblemContext, instead: string): Advice {
  if (!NEEDS[need].met(found.device)) return missingCapability(NEEDS[need], found, instead);
  const pragma = `#pragma OPENCL EXTENSION cl_khr_${need} : enable`;
  const edit = {
    file: found.files[0]!.path,
    line: 1,
    column: 1,
    endColumn: 1,
    text: `${pragma}\n`,
  };
  return {
    hints: [`The device has it, but the source must ask for it with ${pragma}`],
    fixes: [{ title: `Enable cl_khr_${need}`, text: [edit] }],
  };
}

const half = (found: ProblemContext) =>
  precision('fp16', found, 'vload_half and vstore_half convert to and from float on any device.');

function missingBuiltin(name: string, found: ProblemContext): Advice | undefined {
  const need = BUILTINS.get(name)?.need;
  if (!need) return undefined;
  if (need === NEEDS.fp16) return half(found);
  if (!need.met(found.device)) {
    const single = BUILTINS.has(`${name}_F`)
      ? `${name}_F is the same number as a float.`
      : undefined;
    return missingCapability(need, found, single);
  }
  if (!need.modern || /-cl-std=(?!CL1)/i.test(found.spec.options)) return undefined;
  return {
    hints: [`${name} came with OpenCL C 2.0, and compilers take 1.2 unless told otherwise.`],
    fixes: [addOption(newestStandard(found.device), found)],
  };
}

export const CAPABILITY_RULES: Rule[] = [
  {
    pattern: /double precision constant requires/,
    advise: () => ({
      hints: ['Write it with an f, as in 0.5f, to make it a float on every device.'],
    }),
  },
  {
    pattern: /requires cl_khr_fp64/,
    advise: (_, found) => precision('fp64', found, 'Use float to stay on this one.'),
  },
  {
    pattern: /type '(?:\w+ )*half\d*'.* (?:is not allowed|requires cl_khr_fp16)/,
    advise: (_, found) => half(found),
  },
  { pattern: UNKNOWN_NAME, advise: missingBuiltin },
];

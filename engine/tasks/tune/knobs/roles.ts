import { scopeOf } from '../../../../shared/expression/compile';
import { resolveParams } from '../../../../shared/job/params';
import type { Job } from '../../../../shared/job/schema';
import { valuesAround, type Knob, type KnobRole } from '../../../../shared/tune/knobs';
import { constantOf } from '../../../job/constant';
import { mentions } from './followers';
import type { Survey } from './survey';
import { namesIn } from './terms';
import { Ties } from './ties';

/** Smaller numbers are equal by chance too often. */
const LEAST_SIZE = 32;
const SHAPES_RESULT = /RADIUS|BINS?\b|CHANNEL|ITER|ROUNDS|TAPS|ORDER|DIM|FILTER|MASK|SEED|DEBUG/i;
const WIDTHS = [2, 4, 8, 16];

function roleOf(name: string, job: Job, survey: Survey): KnobRole {
  const value = survey.macros.get(name)!;
  const ties = new Ties(job, survey);
  const { launches } = ties;
  const isIn = (terms: readonly (Parameters<typeof namesIn>[0] | undefined)[]) =>
    terms.some((term) => term && namesIn(term).includes(name));
  const inCode = (pattern: string) => new RegExp(pattern.replaceAll('@', name)).test(survey.code);
  const scope = scopeOf(resolveParams(job));
  const sizes = Object.values(job.buffers ?? {}).flatMap(({ shape }) => shape);
  const usages = launches.map(({ usage }) => usage);

  if (SHAPES_RESULT.test(name) && !/BLOCK|TILE|GROUP|LOCAL|PER_/i.test(name)) return 'constant';
  if (/PAD/i.test(name)) return 'padding';
  if (inCode(String.raw`\b(?:float|double|half|u?(?:int|char|short|long)|vload|vstore)@\b`))
    return 'vector';
  const shares = usages.flatMap(({ axes }) =>
    axes.flatMap((axis) => [axis.perItem, axis.perGroup]),
  );
  const locals = launches.flatMap(({ locals }) => locals);
  if (isIn(locals.map((term) => (term?.op === '/' ? term.args[0] : term)))) return 'group';
  if (mentions(sizes, new Set([ties.paramOf(name) ?? name]))) return 'size';
  if (value >= LEAST_SIZE && sizes.some((size) => constantOf(size, scope) === value)) return 'size';
  if (isIn([...locals, ...shares]) && value) return 'share';
  if (/UNROLL/i.test(name) || inCode(String.raw`unroll(?:_hint)?[\s(]+@\b`)) return 'unroll';
  if (survey.conditions.some((text) => text.split(/\W+/).includes(name))) return 'choice';
  const steps = usages.flatMap(({ lengths, loops }) => [
    ...lengths,
    ...loops.map(({ step }) => step),
  ]);
  return isIn(steps) || /BLOCK|TILE|CHUNK|WPT|VEC|PER_(?:ITEM|THREAD)/i.test(name)
    ? 'tile'
    : 'constant';
}

/** The numbers that conditions hold a macro against, and those on the other side of a `<` or a `>`. */
function choicesOf(name: string, { conditions }: Survey): number[] {
  const uses = conditions
    .join(';')
    .matchAll(new RegExp(String.raw`\b${name}\b\s*(?:([=!<>]=?)\s*(\d+))?`, 'g'));
  const tests = Array.from(uses, ([, op, number]) => ({ op, number: Number(number) }));
  const values = tests.flatMap(({ op, number }) =>
    !op
      ? [0, 1]
      : op === '<' || op === '>='
        ? [number - 1, number]
        : op.length === 2 && op !== '<='
          ? number
          : [number, number + 1],
  );
  const only = new Set(values).size === 1 ? values[0] : undefined;
  return (only === undefined ? values : [only, only === 1 ? 0 : 1]).filter((value) => value >= 0);
}

/** What a macro seems to do, and the values that suit that. */
export function describe(name: string, job: Job, survey: Survey): Pick<Knob, 'role' | 'values'> {
  const value = survey.macros.get(name)!;
  const role = roleOf(name, job, survey);
  const special: Partial<Record<KnobRole, () => number[]>> = {
    vector: () => [...WIDTHS, ...choicesOf(name, survey).filter((width) => width === 1)],
    padding: () => [0, 1, 2, 4],
    unroll: () => [1, ...WIDTHS],
    choice: () => choicesOf(name, survey),
  };
  const values = special[role]?.() ?? valuesAround(value);
  return { role, values: [...new Set([...values, value])].sort((a, b) => a - b) };
}

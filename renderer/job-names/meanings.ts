import { isRecord, valueAt } from '../../shared/job/json';
import { STEP_KINDS, STEP_DEFINITIONS, type StepKind } from '../../shared/job/schema';
import type { Meaning } from '../../shared/job/steps/kind';
import type { JobPath } from '../../shared/problem';

const CONTENTS = String.raw`(buffers\.[^.]+\.init|expect\.[^.]+|\w+:data)`;
const LAUNCH = String.raw`(\w+:|expect\.[^.]+\.reference\.)`;

/** Matched against a path such as `buffers.u.shape.0`, or a key that kinds of step share: `copy:after.0`. */
const PATTERNS: readonly (readonly [Meaning, string])[] = [
  ['kernel', String.raw`${LAUNCH}(kernel|task)|expect\.[^.]+\.reference`],
  ['buffer', String.raw`buffers\.[^.]+\.in`],
  ['queue', String.raw`\w+:queue`],
  ['event', String.raw`\w+:after\.\d+`],
  ['type', String.raw`buffers\.[^.]+\.type`],
  ['template', String.raw`(programs\.[^.]+\.)?(link\.\d+\.)?defines\..+`],
  ['formula', String.raw`${CONTENTS}\.expr`],
  ['argument', String.raw`${LAUNCH}args\.[^.]+`],
  ['expression', String.raw`${LAUNCH}args\.[^.]+\.local`],
  ['value', String.raw`${LAUNCH}args\..+|${CONTENTS}\.(fill|values|random).*`],
  ['expression', String.raw`${LAUNCH}(global|local|offset|origin|region|(to|from)Origin)\.\d+`],
  ['expression', String.raw`\w+:(offset|count|(to|from)Offset|bytes|flops)`],
  ['expression', String.raw`${CONTENTS}\.(seed|atol|rtol|ulp)|buffers\.[^.]+\.shape\.\d+`],
  ['expression', String.raw`buffers\.[^.]+\.(offset|image\.(row|slice)Pitch)`],
  ['expression', String.raw`params\.[^.]+|tune\.(where|params\.[^.]+)\.\d+`],
];
const MEANINGS = PATTERNS.map(([meaning, source]) => ({
  meaning,
  pattern: new RegExp(`^(?:${source})$`),
}));

/** The paths of the steps that `path` lies in, outermost first. */
export function stepsAround(path: JobPath): JobPath[] {
  const around: JobPath[] = [];
  for (let i = 0; path[i] === 'steps' && typeof path[i + 1] === 'number'; i += 2) {
    around.push(path.slice(0, i + 2));
  }
  return around;
}

/** Also for a step that is half typed. */
export const markerOf = (step: unknown): StepKind | undefined =>
  isRecord(step) ? STEP_KINDS.find((kind) => Object.hasOwn(step, kind)) : undefined;

export function meaningAt(root: unknown, path: JobPath): Meaning | undefined {
  const step = stepsAround(path).at(-1);
  const rest = path.slice(step?.length);
  const kind = step && (markerOf(valueAt(root, step)) ?? String(rest[0]));
  const means = valueAt(STEP_DEFINITIONS, [kind ?? '', 'means']);
  const own = valueAt(means, rest.slice(0, 1)) as Meaning | [Meaning] | undefined;
  if (own && rest.length)
    return typeof own === 'string' ? own : rest.length > 1 ? own[0] : undefined;
  const place = (step ? `${kind}:` : '') + rest.join('.');
  return MEANINGS.find(({ pattern }) => pattern.test(place))?.meaning;
}

export interface Mention {
  readonly path: JobPath;
  readonly text: string;
  readonly meaning: Meaning;
}

/** Every piece of text in the job that names something or is worked out. */
export function mentionsOf(root: unknown): Mention[] {
  const found: Mention[] = [];
  function visit(value: unknown, path: JobPath) {
    const meaning = typeof value === 'string' && meaningAt(root, path);
    if (meaning) found.push({ path, text: value, meaning });
    if (typeof value !== 'object' || !value) return;
    for (const [key, item] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
      if (typeof item !== 'number') visit(item, [...path, key]);
    }
  }
  visit(root, []);
  return found;
}

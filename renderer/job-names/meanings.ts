import { isRecord, valueAt } from '../../shared/job/json';
import { STEP_KINDS, type StepKind } from '../../shared/job/schema';
import type { JobPath } from '../../shared/problem';

/** What a piece of text in a job stands for. A JSON Schema can only say that it is text. */
export type Meaning =
  | 'buffer'
  | 'kernel'
  | 'queue'
  | 'event'
  | 'userEvent'
  | 'type'
  /** Over params and counters. */
  | 'expression'
  /** An expression that may also read buffers. */
  | 'formula'
  /** Text with `${expressions}` in it. */
  | 'template'
  /** A buffer's name, or else a value. */
  | 'argument'
  /** An expression, or what only its type can read, such as a 64-bit integer. */
  | 'value';

const CONTENTS = String.raw`(buffers\.\w+\.init|expect\.\w+|(write|map):data)`;
const LAUNCH = String.raw`(\w+:|expect\.\w+\.reference\.)`;

/** Matched against a path such as `buffers.u.shape.0`, or inside a step `copy:to`. */
const PATTERNS: readonly (readonly [Meaning, string])[] = [
  ['kernel', String.raw`${LAUNCH}(kernel|task)|expect\.\w+\.reference`],
  ['buffer', String.raw`\w+:(write|read|copy|fill|map|unmap|from|(swap|migrate)\.\d+)`],
  ['buffer', String.raw`(read|copy):to`],
  ['queue', String.raw`\w+:(queue|finish)`],
  ['event', String.raw`\w+:(after|wait)\.\d+`],
  ['userEvent', 'complete:complete'],
  ['type', String.raw`buffers\.\w+\.type`],
  ['template', String.raw`defines\.\w+`],
  ['formula', String.raw`${CONTENTS}\.expr|repeat:until`],
  ['argument', String.raw`${LAUNCH}args\.\w+`],
  ['expression', String.raw`${LAUNCH}args\.\w+\.local`],
  ['value', String.raw`${LAUNCH}args\..+|fill:value(\..+)?|${CONTENTS}\.(fill|values|random).*`],
  ['expression', String.raw`${LAUNCH}(global|local|offset|origin|region|(to|from)Origin)\.\d+`],
  ['expression', String.raw`\w+:(repeat|offset|count|(to|from)Offset|bytes|flops)`],
  ['expression', String.raw`${CONTENTS}\.(seed|atol|rtol|ulp)|buffers\.\w+\.shape\.\d+`],
  ['expression', String.raw`params\.\w+|tune\.(where|params\.\w+)\.\d+`],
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
  const place = (step ? `${markerOf(valueAt(root, step)) ?? rest[0]}:` : '') + rest.join('.');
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

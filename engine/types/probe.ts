import type { Type } from '../../shared/c/tree';
import { BUILTIN_TYPES, builtinType } from '../../shared/types/builtin';
import type { ClType, Field, ScalarType } from '../../shared/types/model';
import type { OutlinedSource } from './outlined';
import { separateOverlays } from './overlays';
import { branchMacro } from './preprocess';

export const PROBE_KERNEL = 'clwb_probe';
/** The most fields in one type, those of its nested structs included. */
const MAX_FIELDS = 4096;

const CANDIDATES = [...BUILTIN_TYPES.values()];
/** Types that only some devices can name. */
const EXTENSIONS = { cl_khr_fp64: /^double/, cl_khr_fp16: /^half\d/ };

/** Defines `clwb_kind(x)`: the number of the built-in type that x has, from 1, or else 0. */
function kindMacro(): string {
  const tests = (wanted: (name: string) => boolean) =>
    CANDIDATES.flatMap(({ name }, i) =>
      wanted(name) ? `+ ${i + 1} * __builtin_types_compatible_p(t, ${name})` : [],
    ).join(' ');
  const optional = Object.entries(EXTENSIONS).map(([extension, names]) =>
    [
      `#ifdef ${extension}`,
      `#pragma OPENCL EXTENSION ${extension} : enable`,
      `#define clwb_${extension}(t) ${tests((name) => names.test(name))}`,
      '#else',
      `#define clwb_${extension}(t)`,
      '#endif',
    ].join('\n'),
  );
  const core = tests((name) => !Object.values(EXTENSIONS).some((names) => names.test(name)));
  const rest = Object.keys(EXTENSIONS).map((extension) => `clwb_${extension}(t)`);
  return [...optional, `#define clwb_kind(t) (0 ${core} ${rest.join(' ')})`].join('\n');
}

/** Builds something from the compiler's answers, once they are there. */
export type Reader<T> = (answers: Int32Array) => T;

/** Questions about types, as a kernel to append to the source that declares them. */
export class Probe {
  private readonly typedefs: string[] = [];
  private readonly questions: string[] = [];
  private readonly fieldNames = new Set<string>();
  private fields = 0;
  readonly taken: Reader<Set<number>>;

  constructor(private readonly branches: number) {
    const all = Array.from({ length: branches }, (_, branch) => branch);
    for (const branch of all) this.ask(`\n#ifdef ${branchMacro(branch)}\n1 +\n#endif\n0`);
    this.taken = (answers) => new Set(all.filter((branch) => answers[branch]));
  }

  get length(): number {
    return this.questions.length;
  }

  get asksOfTypes(): boolean {
    return this.length > this.branches;
  }

  get text(): string {
    return [
      '',
      ...this.typedefs,
      // A macro defined after a struct may have the name of one of its fields.
      ...[...this.fieldNames].map((name) => `#undef ${name}`),
      kindMacro(),
      `__constant int clwb_answers[] = {\n${this.questions.join(',\n')}\n};`,
      `__kernel void ${PROBE_KERNEL}(__global int *clwb_out) {`,
      // One work-item does it all, since Oclgrind's quick mode leaves out work-groups.
      `  for (int clwb_i = 0; clwb_i < ${this.length}; clwb_i++)`,
      '    clwb_out[clwb_i] = clwb_answers[clwb_i];',
      '}\n',
    ].join('\n');
  }

  /** Asks for the layout of a named type. For a typedef of a pointer, of what that points at. */
  add(spelling: string, type: Type, source: OutlinedSource, readAs?: Type): Reader<ClType> {
    const alias = `clwb_type_${this.typedefs.length}`;
    this.typedefs.push(`typedef __typeof__(${spelling}) ${alias};`);
    this.fields = 0;
    const resolved = source.resolve(type);
    return resolved.kind === 'pointer'
      ? this.measure(`(**(${alias} *)0)`, readAs ?? resolved.of, source)
      : this.measure(`(*(${alias} *)0)`, readAs ?? type, source);
  }

  private ask(expression: string): Reader<number> {
    const index = this.questions.push(expression) - 1;
    return (answers) => answers[index]!;
  }

  private measure(value: string, given: Type, source: OutlinedSource): Reader<ClType> {
    const outline = source.resolve(given);
    const type = `__typeof__(${value})`;
    const [size, align] = [this.ask(`sizeof(${type})`), this.ask(`__alignof__(${type})`)];
    const sized = (answers: Int32Array) => ({
      name: given.name,
      size: size(answers) >>> 0,
      align: align(answers),
    });

    if (outline.kind === 'array') {
      const item = this.measure(`${value}[0]`, outline.of, source);
      return (answers) => arrayOf(sized(answers), item(answers));
    }
    const members = outline.kind === 'struct' && !outline.partial ? outline.members : [];
    if (members.length && (this.fields += members.length) <= MAX_FIELDS) {
      const fields = members.map(({ text: name, type: inner }): Reader<Field> => {
        this.fieldNames.add(name);
        const offset = this.ask(`__builtin_offsetof(${type}, ${name})`);
        const field = this.measure(`${value}.${name}`, inner, source);
        return (answers) => ({ name, offset: offset(answers), type: field(answers) });
      });
      return (answers) => ({
        kind: 'struct',
        ...sized(answers),
        ...separateOverlays(fields.map((field) => field(answers))),
      });
    }

    const kind = this.ask(`clwb_kind(${type})`);
    const names = outline.kind === 'enum' ? outline.members.map(({ text }) => text) : [];
    const constants = names.map((name) => [name, this.ask(`(int)${name}`)] as const);
    return (answers) => {
      const own = sized(answers);
      const builtin = CANDIDATES[kind(answers) - 1] ?? standIn(outline, own.size);
      if (!builtin) return arrayOf(own, BUILTIN_TYPES.get('uchar')!);
      if (!constants.length) return { ...builtin, ...own };
      const unsigned = builtin.scalar.startsWith('u');
      const values = constants.map(([name, of]) => [
        name,
        unsigned ? of(answers) >>> 0 : of(answers),
      ]);
      return { ...(builtin as ScalarType), ...own, constants: Object.fromEntries(values) };
    };
  }
}

function arrayOf(own: Pick<ClType, 'name' | 'size' | 'align'>, element: ClType): ClType {
  const length = own.size / element.size || 0;
  const name = own.name || element.name.replace(/(?=\[|$)/, `[${length}]`);
  return { kind: 'array', ...own, name, element, length };
}

const UNSIGNED: Record<number, string> = { 1: 'uchar', 2: 'ushort', 4: 'uint', 8: 'ulong' };

/** For what the compiler holds apart from every built-in type: pointers, `bool`, `signed char`. */
function standIn(outline: Type, size: number) {
  const base = outline.kind === 'named' ? outline.name : outline.kind;
  const whole = ['bool', 'pointer', 'enum'].includes(base);
  const type = builtinType(whole ? (UNSIGNED[size] ?? '') : base);
  return type?.size === size ? type : undefined;
}

import type { BufferLayout, DataFile, ExportPlan } from '../../../../shared/export';
import type { Numeric } from '../../../../shared/job/schema';
import type { ClType } from '../../../../shared/types/model';
import { Arithmetic } from './expression/arithmetic';
import { atom, exactly, variable, type Term } from './expression/term';
import { translate, type Bindings } from './expression/translate';
import type { HostArray, Language, Memory } from './language';
import { namesIn, type Lines } from './lines';
import { FileNames, Names } from './names';

/** A buffer of the job. The array holds its initial contents, under the job's name for it. */
export interface JobBuffer extends HostArray, BufferLayout {
  readonly key: string;
  readonly shape: readonly Term[];
  readonly memory: Memory;
}

/** What the parts of one program share while it is written: its names, constants and types. */
export class Program {
  readonly math: Arithmetic;
  readonly names: Names;
  readonly buffers = new Map<string, JobBuffer>();
  readonly dataFiles: DataFile[] = [];
  readonly fileNames = new FileNames();
  readonly typeDeclarations: Lines[] = [];
  /** Kernels and samplers, made before the first step. */
  readonly objects = new Map<string, { name: string; create: string; release: Lines }>();
  readonly params: Bindings = { value: (name) => this.param(name) };
  private readonly constants = new Map<string, { variable: Term; line: string }>();
  private readonly claimed = new Map<string, string>();

  constructor(
    readonly plan: ExportPlan,
    readonly language: Language,
  ) {
    this.math = new Arithmetic(language.syntax);
    this.names = new Names(language.escape);
    // The user's own names come first, so that it is ours that give way.
    for (const name of Object.keys(plan.job.params ?? {}))
      this.nameOnce(`param ${name}`, name.match(/\w+/g)!.join('_'));
    for (const name of Object.keys(plan.buffers)) this.nameOnce(`buffer ${name}`, name);
    for (const name of Object.keys(plan.job.params ?? {})) this.param(name);
    for (const [key, layout] of Object.entries(plan.buffers)) this.addBuffer(key, layout);
  }

  /** The same name each time for one `key`. */
  nameOnce(key: string, wanted: string): string {
    if (!this.claimed.has(key)) this.claimed.set(key, this.names.claim(wanted));
    return this.claimed.get(key)!;
  }

  term = (numeric: Numeric | boolean, bindings = this.params): Term =>
    translate(this.math, numeric, bindings);

  size = (numeric: Numeric, bindings = this.params): Term =>
    this.math.whole(this.term(numeric, bindings));

  constant(key: string, wanted: string, value: () => Term): Term {
    if (!this.constants.has(key)) {
      const [name, term] = [this.nameOnce(key, wanted), this.math.numeric(value())];
      const line = this.language.statements.constant(name, term);
      this.constants.set(key, { variable: variable(name, term), line });
    }
    return this.constants.get(key)!.variable;
  }

  /** The declarations of the constants that `body` needs. */
  constantsFor(body: Lines): Lines {
    const { comment } = this.language;
    const used = namesIn(body, comment);
    const lines: string[] = [];
    for (const { variable, line } of [...this.constants.values()].reverse()) {
      if (!used.has(variable.text)) continue;
      lines.unshift(line);
      for (const name of namesIn([line], comment)) used.add(name);
    }
    return lines;
  }

  typeName = (type: ClType): string => {
    const { types } = this.language;
    if (type.kind === 'scalar' || type.kind === 'vector') return types.builtin(type);
    const key = `type ${JSON.stringify(type)}`;
    if (!this.claimed.has(key)) {
      const words = type.name.replace(/^(struct|union) /, '').match(/[A-Za-z\d]+/g) ?? [];
      const name = this.nameOnce(key, types.nameFor(words.join('_')));
      this.typeDeclarations.push(types.declare(name, type, this.typeName));
    }
    return this.claimed.get(key)!;
  };

  /** The bytes of so many elements. */
  bytes(count: Term, type: ClType): string {
    const code = atom(this.language.types.sizeOf(type, this.typeName(type)));
    return this.math.product([count, { ...code, ...exactly(type.size), kind: 'int' }]).text;
  }

  /** The language's calls for a buffer, which differ for SVM. */
  callsFor({ svm }: JobBuffer) {
    const { commands, objects } = this.language;
    return { ...objects, ...commands, ...(svm && this.language.svm) };
  }

  buffer = (key: string): JobBuffer => this.buffers.get(key)!;

  private param(name: string): Term | undefined {
    const params = this.plan.job.params ?? {};
    if (!Object.hasOwn(params, name)) return undefined;
    return this.constant(`param ${name}`, name, () => this.term(params[name]!));
  }

  private addBuffer(key: string, layout: BufferLayout): void {
    const shape = this.plan.job.buffers![key]!.shape.map((size) => this.size(size));
    const product = this.math.product(shape);
    this.buffers.set(key, {
      ...layout,
      key,
      name: this.nameOnce(`buffer ${key}`, key),
      typeName: this.typeName(layout.type),
      shape,
      length: /^\w+$/.test(product.text)
        ? product
        : this.constant(`length ${key}`, `${key}_length`, () => product),
      memory: { name: this.names.claim(`${key}_device`), image: layout.image?.type },
    });
  }
}

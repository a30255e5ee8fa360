import type { ExportedUnit, ExportPlan } from '../../../../shared/export';
import type { ImageType } from '../../../../shared/image-format';
import type { SamplerSpec } from '../../../../shared/job/schema';
import type { ImageLayout } from '../../../../shared/types/image';
import type {
  ArrayType,
  ClType,
  ScalarName,
  ScalarType,
  StructType,
  VectorType,
} from '../../../../shared/types/model';
import type { Syntax, Term } from './expression/term';
import type { Library, Lines } from './lines';
import type { Escape } from './names';

/** One step into an element: a field, an item of an array, or a component of a vector. */
export type Part =
  { readonly field: string } | { readonly item: string } | { readonly component: string };

/** An array in the host's memory. */
export interface HostArray {
  readonly name: string;
  readonly type: ClType;
  /** The program's name for `type`. */
  readonly typeName: string;
  readonly length: Term;
}

/** How a language declares types and reaches into them. */
export interface Types {
  builtin(type: ScalarType | VectorType): string;
  /** A name for a type that the source calls `name`. */
  nameFor(name: string): string;
  declare(name: string, type: StructType | ArrayType, nameOf: (type: ClType) => string): Lines;
  sizeOf(type: ClType, typeName: string): string;
  /** With the index `each` it is every element, and with none `name` is one value. */
  access(name: string, index: Term | 'each' | undefined, parts: readonly Part[]): string;
  /** A number as it is stored in a scalar, and the way back. */
  encode(scalar: ScalarName, term: Pick<Term, 'text' | 'bare'>): string;
  decode(scalar: ScalarName, code: string): string;
  /** An integer that doubles can't hold. */
  largeInteger(value: bigint): string;
  /** The components of a vector as an item of a list, and as a value. */
  vectorItem(type: VectorType, components: readonly string[]): string;
  vectorValue(type: VectorType, components: readonly string[]): string;
}

/** What the host does by itself. */
export interface Statements {
  comment(text: string): string;
  constant(name: string, term: Pick<Term, 'kind' | 'text'>): string;
  assign(target: string, value: string): string;
  call(name: string, ...args: string[]): string;
  string(text: string): string;
  loop(counter: string, count: Term, body: Lines): Lines;
  /** Does `body` for each `i`. */
  eachElement(count: Term, body: Lines): Lines;
  breakIf(test: Term): Lines;
  either(test: Term, yes: Lines, no: Lines): Lines;
  /** Declares an array of zeros. */
  allocate(array: HostArray): string;
  duplicate(array: HostArray, original: string): string;
  /** Gives a duplicate the original's contents again. */
  restore(array: HostArray, original: string): string;
  load(array: HostArray, file: string): string;
  setItems(array: HostArray, items: readonly string[], claim: (name: string) => string): Lines;
  /** Declares one value, all zeros. */
  zeroed(name: string, typeName: string): string;
  free(array: string): Lines;
  /** Checks one buffer. `body` does a `compare` for each of its scalars. */
  check(
    name: string,
    title: string,
    tolerance: readonly (readonly [string, Term])[],
    body: Lines,
  ): Lines;
  compare(
    check: string,
    scalar: ScalarName,
    lane: Term | undefined,
    got: string,
    wanted: string,
  ): string;
  /** Prints a label and the first few of `values`, which are the same scalar of each element. */
  preview(label: string, array: HostArray, scalar: ScalarName, values: string): Lines;
}

export type Triple = readonly [Term, Term, Term];

/** One end of a transfer. All is in elements. */
export interface Side {
  readonly origin: Triple;
  readonly rowPitch: Term;
  readonly slicePitch: Term;
}

/** A buffer or an image on the device. */
export interface Memory {
  readonly name: string;
  readonly image?: ImageType;
}

/** Bytes that lie in rows and slices. */
export interface Rect {
  readonly origin: readonly string[];
  readonly pitches: readonly [row: string, slice: string];
}

/** How a command joins its queue. */
export interface Ordering {
  readonly queue: string;
  /** The events to wait for. */
  readonly after: readonly string[];
  /** Some of them may not exist yet. */
  readonly unsure?: boolean;
  /** Takes the command's event, in place of that of the pass before if `again`. */
  readonly event?: string;
  readonly again?: boolean;
  /** Of a launch that `--time` times: its kernel's name. */
  readonly timedAs?: string;
}

/** A value to hand to OpenCL: a variable, a scalar or the components of a vector. */
export type HostValue = { readonly typeName: string } & (
  | { readonly variable: string }
  | { readonly scalar: string }
  | { readonly vector: VectorType; readonly components: readonly string[] }
);

export type Argument = { readonly name: string } & (
  | { readonly memory: string | null }
  | { readonly pointer: string }
  | { readonly sampler: string }
  | { readonly localBytes: string }
  | { readonly hostValue: HostValue }
);

type Sizes = readonly string[];
export type Direction = 'read' | 'write';

/** The host's end of a transfer: an array from one of its elements on. */
export interface HostEnd {
  readonly array: string;
  readonly start: Term;
  /** The element after the last. Absent if it is the whole array. */
  readonly end?: Term;
}

/** OpenCL's commands. Offsets and the x of a buffer's box are in bytes. */
export interface Commands {
  launch(
    order: Ordering,
    kernel: string,
    args: readonly Argument[],
    range?: { global: Sizes; local?: Sizes; offset?: Sizes },
  ): Lines;
  transferRange(
    order: Ordering,
    way: Direction,
    buffer: string,
    host: HostEnd,
    blocking: boolean,
    offset: string,
    bytes: string,
  ): Lines;
  transferRect(
    order: Ordering,
    way: Direction,
    buffer: string,
    host: HostEnd,
    blocking: boolean,
    own: Rect,
    region: Sizes,
    pitches: Sizes,
  ): Lines;
  transferImage(
    order: Ordering,
    way: Direction,
    image: string,
    host: HostEnd,
    blocking: boolean,
    origin: Sizes,
    region: Sizes,
    pitches: Sizes,
  ): Lines;
  copyRange(order: Ordering, from: string, to: string, offsets: Sizes, bytes: string): Lines;
  copyRect(
    order: Ordering,
    from: string,
    to: string,
    source: Rect,
    target: Rect,
    region: Sizes,
  ): Lines;
  /** An end is at an origin if it is an image, and else at an offset. */
  copyImage(
    order: Ordering,
    from: string,
    to: string,
    source: Sizes | string,
    target: Sizes | string,
    region: Sizes,
  ): Lines;
  /** `patternBytes` if only the start of the value is the pattern. */
  fillBuffer(
    order: Ordering,
    buffer: string,
    value: HostValue,
    offset: string,
    bytes: string,
    patternBytes?: number,
  ): Lines;
  fillImage(order: Ordering, image: string, colour: HostValue, origin: Sizes, region: Sizes): Lines;
  /** These declare `mapped`, and wait. */
  mapBuffer(
    order: Ordering,
    mapped: string,
    buffer: string,
    flag: string,
    offset: string,
    bytes: string,
  ): Lines;
  mapImage(
    order: Ordering,
    mapped: string,
    image: string,
    flag: string,
    origin: Sizes,
    region: Sizes,
    pitches: Sizes,
  ): Lines;
  unmap(order: Ordering, mapped: string, memory: string): Lines;
  migrate(order: Ordering, memories: readonly string[], toHost: boolean): Lines;
  synchronize(order: Ordering, kind: 'marker' | 'barrier'): Lines;
}

/** Each macro is the text of its line, with terms where it follows the params. */
export interface Unit extends ExportedUnit<readonly (string | Term)[]> {
  /** Free names, for its macros and for its sources. */
  readonly variables: readonly string[];
}

/** What an image lies in: a buffer, or an array of the host. The pitches are in bytes. */
export interface ImageStorage {
  readonly buffer?: string;
  readonly array?: string;
  readonly pitches?: readonly [row: string, slice?: string];
}

/** What stands in for a buffer's commands and objects where it is shared virtual memory. */
export interface Svm
  extends
    Pick<Commands, 'transferRange' | 'copyRange' | 'fillBuffer' | 'mapBuffer' | 'unmap'>,
    Pick<Objects, 'buffer' | 'subBuffer' | 'swap' | 'peek'> {
  free(name: string): Lines;
}

/** OpenCL's objects, and what the host does with them. */
export interface Objects {
  /** Chooses the device, and enters the folder that has `file`. */
  context(device: string, file: string): Lines;
  program(name: string, unit: Unit, how: 'build' | 'compile'): Lines;
  link(name: string, units: readonly string[], options: readonly string[]): string;
  load(name: string, file: string, spirv: boolean, options: readonly string[]): string;
  queue(name: string, outOfOrder: boolean): string;
  kernel(name: string, program: string, kernel: string): string;
  sampler(name: string, spec: Required<SamplerSpec>): string;
  buffer(name: string, bytes: string): string;
  /** With no part, it is the parent under another name. */
  subBuffer(name: string, parent: string, part?: { offset: string; bytes: string }): string;
  /** `sizes` are x first. */
  image(
    name: string,
    image: ImageLayout,
    sizes: Sizes,
    readOnly: boolean,
    storage?: ImageStorage,
  ): Lines;
  event(name: string): string;
  userEvent(name: string, again: boolean): Lines;
  complete(name: string): string;
  wait(events: readonly string[], unsure: boolean): Lines;
  flush(queue: string): string;
  finish(queue: string): string;
  swap(a: string, b: string): string;
  /** An array that holds just the element at `index`, read now. */
  peek(queue: string, memory: string, typeName: string, index: Term, imageSizes?: Sizes): string;
  release(
    kind: 'Event' | 'MemObject' | 'Sampler' | 'Kernel' | 'CommandQueue' | 'Program',
    name: string,
  ): Lines;
}

/** All that differs between the programs in C and in Python. */
export interface Language {
  readonly syntax: Syntax;
  readonly types: Types;
  readonly statements: Statements;
  readonly commands: Commands;
  readonly objects: Objects;
  readonly svm: Svm;
  readonly library: Library;
  readonly escape: Escape;
  /** Matches a comment at the end of a line. */
  readonly comment: RegExp;
  /** The whole file around the body of `main`. */
  file(plan: ExportPlan, helpers: readonly Lines[], types: readonly Lines[], body: Lines): Lines;
}

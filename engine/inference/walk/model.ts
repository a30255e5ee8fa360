import type { Analysis } from '../../clang/analysis';
import type { Node } from '../../clang/tree';
import type { Polynomial } from '../algebra/polynomial';
import type { Lane } from './layout';

/** What a buffer holds before the launch. */
export type Contents =
  /** From `low` up to, but not including, `end`. */
  | { readonly kind: 'random'; readonly low: Polynomial; readonly end: Polynomial }
  /** Element `i` holds `slope * i + base`. */
  | { readonly kind: 'ramp'; readonly slope: number; readonly base: number }
  /** The first element holds 1, and the others 0. */
  | { readonly kind: 'first' }
  /** By the offset in bytes. */
  | { readonly kind: 'listed'; readonly values: ReadonlyMap<number, Polynomial> };

/** One launch of a kernel, in terms of params. What it leaves out is unknown. */
export interface Launch {
  readonly analysis: Analysis;
  readonly kernel: Node;
  readonly global: readonly Polynomial[];
  readonly local?: readonly Polynomial[];
  readonly offset?: readonly Polynomial[];
  /** The length of each image on each axis, x first. Unknown if absent. */
  readonly sides?: readonly Polynomial[];
  /** By the argument's name. One that is passed by value is `listed`. */
  readonly contents: ReadonlyMap<string, Contents>;
}

/** A buffer, a `__local` argument, an array that the kernel declares, or one axis of an image. */
export interface Memory {
  readonly name: string;
  readonly space: 'global' | 'local' | 'private' | 'image';
  /** The size of one element. */
  readonly step: number;
  /** Of a declared array: its size, and its declaration. */
  readonly bytes?: number;
  readonly declared?: Node;
}

export const imageAxisName = (image: string, axis: number): string => `${image}#${axis}`;

/** `base` is memory, or the declaration of a variable. `offset` counts bytes. */
export class Pointer<N> {
  constructor(
    readonly base: Memory | Node | undefined,
    readonly offset: N,
  ) {}
}

export const isMemory = (base: Memory | Node | undefined): base is Memory =>
  !!base && 'space' in base;

/** The lanes of a value: one for a scalar or a pointer. */
export type Value<N> = readonly (N | Pointer<N>)[];

export type Mode = 'read' | 'write' | 'atomic';

export interface Touch<N> {
  readonly memory: Memory;
  readonly offset: N;
  readonly lanes: readonly Lane[];
  readonly mode: Mode;
  /** The expression that does it. */
  readonly site: Node;
  /** What a compare-and-exchange looks for. */
  readonly expected?: number;
  /** Every work-item of the group takes part in this one access. */
  readonly shared?: boolean;
}

/** What is known on the way to a place in the code. A longer list continues a shorter one. */
export type Path = readonly Polynomial[];

/** Where a test can be true, and where it can be false. */
export type Fork<T> = readonly [yes: T | undefined, no: T | undefined];

/** The kind of number that a kernel is followed with, and what is noted on the way. */
export interface Domain<N> {
  number(value: number): N;
  unknown(scalar: string): N;
  /** The plain number, if it is one. */
  exact(x: N): number | undefined;
  /** C's operators, `min` and `max`. */
  arithmetic(operator: string, a: N, b: N, scalar: string, path: Path): N;
  /** A built-in function of numbers, such as `sqrt`. */
  apply(name: string, operands: readonly N[], scalar: string): N;
  convert(x: N, from: string, to: string, path: Path): N;
  compare(operator: string, a: N, b: N, scalar: string, path: Path): Fork<Path>;
  /** 1 or 0, as a test turns out that began on `path`. */
  truth(fork: Fork<Path>, path: Path): N;
  /** What is `a` on one path, and `b` on another. */
  either(a: N, pathOfA: Path, b: N, pathOfB: Path, scalar: string): N;
  /** `name` is that of a work-item function, without `get_`. */
  workItem(name: string, axis: number): N;
  given(value: Polynomial): N;
  /** Gives what was there. `stored` is what a write leaves. */
  touch(touch: Touch<N>, path: Path, stored?: readonly N[]): N[];
  /** A declared array begins its life, with these lanes set. */
  declare(memory: Memory, lanes: readonly Lane[], values: readonly N[]): void;
  barrier(site: Node, path: Path): void;
}

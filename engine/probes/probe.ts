import type { Node, AddressSpace, Type } from '../clang/tree';
import type { MeetingKind } from './program/builtins';
import type { MemoryOrigin } from './program/origins';

/**
 * OpenCL C, as text. What the rewriter gives a probe has no side effect, and may be used any number
 * of times. What a probe gives back may use `clwb`, the work-item's context.
 */
export type Code = string;

export interface Value {
  readonly text: Code;
  readonly type: Type;
}

/** An index into an array or a vector whose length the source gives. */
export interface Index {
  readonly text: Code;
  readonly length: number;
  readonly array: Node;
}

/** A stretch of bytes that an access touches. A swizzle has one for each lane. */
export interface Part {
  /** From the access's `address`. */
  readonly offset: Code;
  readonly bytes: Code;
  /** What its address and its size are multiples of. */
  readonly unit: number;
  /** What is written there, where that is made of numbers and has no padding within `bytes`. */
  readonly value?: Value;
}

/** A read or a write of a variable or of memory. `x += 1` is one of each. */
export interface Access {
  /** The lvalue, or the call of a built-in function. */
  readonly node: Node;
  /** Only an atomic function makes an `update`. */
  readonly mode: 'read' | 'write' | 'update';
  readonly atomic?: boolean;
  readonly space: AddressSpace;
  /** The variable that is named, if no pointer lies between. */
  readonly variable?: Node;
  /** The pointer that leads there, and the multiple that its value must be. */
  readonly pointer?: { readonly text: Code; readonly alignment: Code };
  readonly origins: ReadonlySet<MemoryOrigin>;
  /** A `clwb_region`: the memory that the address was made from. */
  readonly region: Code;
  /** A `ulong`. For lanes of a vector, this and `bytes` are the whole vector's. */
  readonly address: Code;
  readonly bytes: Code;
  readonly indices: readonly Index[];
  readonly parts: readonly Part[];
  /** The place itself, unless a built-in function makes the access. */
  readonly lvalue?: Code;
  /** What was read or written. Not yet set in a guard of a read. */
  readonly value?: Value;
}

export interface ImageAccess {
  readonly node: Node;
  readonly mode: 'read' | 'write';
  readonly image: Value;
  readonly region: Code;
  readonly coordinates: Value;
  /** The sampler's flags, with the values of `SAMPLER`. */
  readonly sampler?: Code;
  readonly value: Value;
}

/** An operator, a conversion, or a built-in function of numbers. */
export interface Operation {
  readonly node: Node;
  /**
   * An operator, `negate`, `convert`, or the function's name. All the `+`, `-` and `*` of a
   * floating-point expression are one `sum`, so that the compiler fuses them as it did before.
   */
  readonly name: string;
  readonly operands: readonly Value[];
  readonly result: Value;
  /** Computes the result from the operands. */
  readonly expression: Code;
}

/** A call that every work-item of the group must make. */
export interface Meeting {
  readonly node: Node;
  readonly kind: MeetingKind;
  /** The flags of `barrier`. */
  readonly fences: Code;
  /** In lockstep: whether only some of the group have made the call. */
  readonly partial: Code;
}

/** A false `guard` keeps the thing from being done. `after` runs once it has been. */
export interface Around {
  readonly guard?: Code;
  readonly after?: Code;
}

/** What a task puts into a program. Each hook gives statements, unless it says otherwise. */
export interface Probe {
  /** Pointers to global memory that every kernel is given, and `clwb` holds: a type for each name. */
  readonly buffers?: Readonly<Record<string, Code>>;
  /** Further members of `clwb`, as declarations. They start as zeros. */
  readonly members?: Code;
  /** Numbers that the host sets for a launch, to be read as `clwb->launch[CLWB_NAME]`. */
  readonly launchWords?: readonly string[];
  /** Numbers that the host sets for each region that a kernel is given, as members of it. */
  readonly regionWords?: readonly string[];
  /** Its functions and macros. It is asked last of all. */
  library?(): Code;

  /** Around a kernel. All work-items of a group that has barriers start and finish together. */
  start?(kernel: Node): Code | undefined;
  finish?(kernel: Node): Code | undefined;
  /** Around a function's body, a kernel's too. Both are asked after the body, and may declare. */
  enter?(definition: Node): Code | undefined;
  leave?(definition: Node, result?: Value): Code | undefined;
  /** Before a statement that is no block or loop, and before each test and step of a loop. */
  step?(node: Node): Code | undefined;
  /** After the statement that declares a variable. */
  declared?(variable: Node): Code | undefined;
  /** Around a loop, or a `goto` that jumps back. The guard is tested before each pass. */
  loop?(node: Node): (Around & { readonly before?: Code }) | undefined;
  /** A condition. Where it is false a write is dropped, and a read gives zeros. */
  guard?(access: Access): Code | undefined;
  /** After an access that was carried out. */
  access?(access: Access): Code | undefined;
  image?(access: ImageAccess): Around | undefined;
  /** `expression` takes the place of the operation's own. `after` may change the result. */
  operation?(operation: Operation): { expression?: Code; after?: Code } | undefined;
  /** After the work-items have met. In lockstep, those that are `clwb->off` run it too. */
  meeting?(meeting: Meeting): Code | undefined;
}

/** The numbers inside arguments that are passed by value, or in a small buffer of settings. */
import { defaultValue, roleOf, type Role } from '../../../shared/job/inference/roles';
import type { Numeric, Value } from '../../../shared/job/schema';
import type { ClType, ScalarName } from '../../../shared/types/model';
import { isInteger } from '../../../shared/types/scalars';
import { of, type Polynomial } from '../algebra/polynomial';
import { sizeOf } from '../walk/layout';
import { Size } from './size';

/** Names such as `pad_w`, whose first part counts and not the last. */
const ROLES: readonly (readonly [RegExp, Role | number])[] = [
  [/padding$/i, 0],
  [/(?:^|[._])(?:pad|border|margin|ghost|dilat)/i, 1],
  [/(?:^|\.)stride_?[hwdxyz]$/i, 'stride'],
];

/** One integer that the kernel is given. */
export class Slot extends Size {
  constructor(
    /** As the kernel writes it: `n`, `grid.nx`. */
    readonly label: string,
    readonly scalar: ScalarName,
    /** What its name says of it. */
    readonly role: Role | number | undefined,
  ) {
    super(
      label
        .replace(/.*\.(?=\w\w)/, '')
        .replace(/\W+/g, '_')
        .replace(/_$/, ''),
      1,
    );
  }

  /** Its name is that of a length. */
  get measures(): boolean {
    return typeof this.role === 'string' && this.role !== 'stride';
  }
}

type Tree = Slot | Numeric | boolean | Tree[] | { [field: string]: Tree };

/** A value of some type, whose integers are slots and whose other numbers go by their names. */
export class Setting {
  readonly slots: Slot[] = [];
  private readonly lanes = new Map<number, Slot | number>();
  private readonly tree: Tree;

  constructor(name: string, type: ClType) {
    this.tree = this.read(name, type, 0, defaultValue(name, type, String));
  }

  private read(label: string, type: ClType, offset: number, value: Value): Tree {
    if (type.kind === 'struct') {
      const fields = value as Record<string, Value>;
      return Object.fromEntries(
        type.fields.map(({ name, type, offset: at }) => [
          name,
          this.read(`${label}.${name}`, type, offset + at, fields[name]!),
        ]),
      );
    }
    if (type.kind === 'array') {
      const { element, length } = type;
      const labelOf = (i: number) => (length > 1 ? `${label}[${i}]` : label);
      return Array.isArray(value)
        ? value.map((item, i) => this.read(labelOf(i), element, offset + i * element.size, item))
        : value;
    }
    const { scalar } = type;
    const lane = (name: string, at: number, given: Value): Tree => {
      const constant = type.kind === 'scalar' ? type.constants?.[given as string] : undefined;
      if (constant !== undefined || !isInteger(scalar) || sizeOf(scalar) < 2) {
        this.lanes.set(at, constant ?? Number(given));
        return given;
      }
      const slot = new Slot(
        name,
        scalar,
        ROLES.find(([pattern]) => pattern.test(label))?.[1] ??
          (typeof given === 'string' ? (given as Role) : roleOf(label)),
      );
      this.slots.push(slot);
      this.lanes.set(at, slot);
      return slot;
    };
    if (!Array.isArray(value)) return lane(label, offset, value);
    return value.map((item, i) =>
      lane(`${label}.${'xyzw'[i] ?? `s${i}`}`, offset + i * sizeOf(scalar), item),
    );
  }

  /** By the offset in bytes. */
  get values(): Map<number, Polynomial> {
    return new Map([...this.lanes].map(([at, x]) => [at, x instanceof Slot ? x.now : of(x)]));
  }

  /** As a job has it. `write` is told the keys that lead to each slot. */
  written(write: (slot: Slot, keys: (string | number)[]) => Numeric): Value {
    const copy = (tree: Tree, keys: (string | number)[]): Value => {
      if (tree instanceof Slot) return write(tree, keys);
      if (Array.isArray(tree)) return tree.map((item, i) => copy(item, [...keys, i]));
      if (typeof tree !== 'object') return tree;
      return Object.fromEntries(
        Object.entries(tree).map(([key, item]) => [key, copy(item, [...keys, key])]),
      );
    };
    return copy(this.tree, []);
  }
}

import { compileExpression, evaluate, type Scope } from '../../../../shared/expression/compile';
import { paramScope } from '../../../../shared/job/params';
import type { Job, Numeric } from '../../../../shared/job/schema';
import { at, fail } from '../../../../shared/problem';
import { didYouMean } from '../../../../shared/text/suggest';
import type { Axis } from '../../../../shared/tune/model';
import { compileBounds, truthOf, type Bounds } from './bounds';
import type { Condition, Point, SpaceSpec } from './space';

type Tunable = Pick<Job, 'params' | 'tune'>;

function axesOf(job: Tunable, set: Record<string, string>): Axis[] {
  const scope = paramScope(job, set);
  const known = Object.keys(job.params ?? {});
  const free = Object.entries(job.tune?.params ?? {}).filter(([name]) => !Object.hasOwn(set, name));
  if (!free.length) {
    const why = Object.keys(job.tune?.params ?? {}).length ? 'are all set' : 'are empty';
    fail('input', `There is nothing to search: the params under "tune" ${why}.`, {
      path: ['tune', 'params'],
    });
  }
  return free.map(([name, given]) => {
    const path = ['tune', 'params', name];
    if (!known.includes(name)) {
      const help =
        didYouMean(name, known) ||
        ` Give it a value under "params". A macro can then follow it: "defines": { "${name}": "\${${name}}" }.`;
      fail('input', `${name} can't be tuned, because it is not a param of the job.${help}`, {
        path,
      });
    }
    const values = given.map((numeric, i) =>
      at([...path, i], () => {
        const value = evaluate(numeric, scope);
        return Number.isFinite(value)
          ? value
          : fail('input', `${name} can't be tried as ${value}.`);
      }),
    );
    return { name, values: [...new Set(values)].sort((a, b) => a - b) };
  });
}

/** `depth` is the last axis that the value depends on, or -1. */
interface Quantity {
  readonly depth: number;
  readonly read: () => number;
}

/** Lets a walk turn back before a condition's last axis, if no values of the later ones can meet it. */
function earlyTest(
  text: string,
  params: Record<string, Numeric>,
  axes: readonly Axis[],
): Condition['early'] {
  let [point, known, evaluation]: [Point, number, number] = [[], 0, 0];
  const read: number[] = [];
  const compiled = new Map<string, () => Bounds>();
  function boundsOf(name: string): (() => Bounds) | undefined {
    if (!Object.hasOwn(params, name)) return undefined;
    if (!compiled.has(name)) compiled.set(name, compileParam(name));
    return compiled.get(name);
  }
  function compileParam(name: string): () => Bounds {
    const axis = axes.findIndex((each) => each.name === name);
    if (axis >= 0) {
      const { values } = axes[axis]!;
      const whole: Bounds = [values[0]!, values.at(-1)!];
      read.push(axis);
      return () => (axis > known ? whole : [values[point[axis]!]!, values[point[axis]!]!]);
    }
    const compute = compileBounds(params[name]!, boundsOf);
    let [value, computedIn]: [Bounds, number] = [undefined, -1];
    return () => {
      if (computedIn !== evaluation) [value, computedIn] = [compute(), evaluation];
      return value;
    };
  }
  const bounds = compileBounds(text, boundsOf);
  return {
    axes: read,
    mayHold(given, depth) {
      [point, known] = [given, depth];
      evaluation++;
      return truthOf(bounds())[1] > 0;
    },
  };
}

/** The space of a job's `tune` section. A param that is `set` keeps that value. */
export function paramSpace(job: Tunable, set: Record<string, string> = {}): SpaceSpec {
  const axes = axesOf(job, set);
  const params: Record<string, Numeric> = { ...job.params, ...set };
  let point: Point = [];
  let evaluation = 0;
  const quantities = new Map<string, Quantity>(
    axes.map(({ name, values }, depth) => [name, { depth, read: () => values[point[depth]!]! }]),
  );

  function compile(numeric: Numeric): Quantity {
    let depth = -1;
    const scope: Scope = {
      names: () => Object.keys(params),
      value(name) {
        if (!Object.hasOwn(params, name)) return undefined;
        const used = quantityOf(name);
        depth = Math.max(depth, used.depth);
        return used.depth < 0 ? used.read() : used.read;
      },
    };
    const compute = compileExpression(numeric, scope);
    // A chain of params that each use the last one twice would otherwise take exponential time.
    let [value, computedIn] = [0, -1];
    const read = () => {
      if (computedIn !== evaluation) [value, computedIn] = [compute(), evaluation];
      return value;
    };
    return { depth, read };
  }

  function quantityOf(name: string): Quantity {
    if (!quantities.has(name)) quantities.set(name, compile(params[name]!));
    return quantities.get(name)!;
  }

  const atPoint = (quantity: Quantity) => (given: Point) => {
    point = given;
    evaluation++;
    return quantity.read();
  };

  const conditions = (job.tune?.where ?? []).map((text, i) => {
    const quantity = at(['tune', 'where', i], () => compile(text));
    const value = atPoint(quantity);
    return {
      depth: Math.max(0, quantity.depth),
      holds: (given: Point) => !!value(given),
      early: earlyTest(text, params, axes),
    };
  });
  const derived = Object.keys(params)
    .filter((name) => !axes.some((axis) => axis.name === name))
    .map(quantityOf)
    .filter(({ depth }) => depth >= 0);
  return { axes, conditions, derived: derived.map(atPoint) };
}

import { valueAt } from '../../../shared/job/json';
import { printJsonSchema } from '../../../shared/job/json-schema';
import type { JobPath } from '../../../shared/problem';
import { markerOf, stepsAround } from '../../job-names/meanings';

/** The part of JSON Schema that the job format uses. */
export interface Shape {
  readonly $ref?: string;
  readonly anyOf?: readonly Shape[];
  readonly allOf?: readonly Shape[];
  readonly description?: string;
  readonly type?: string | readonly string[];
  readonly enum?: readonly unknown[];
  readonly const?: unknown;
  readonly properties?: Readonly<Record<string, Shape>>;
  readonly additionalProperties?: Shape | boolean;
  readonly required?: readonly string[];
  readonly items?: Shape | Shape[];
}

let published: Shape | undefined;
const schema = () => (published ??= JSON.parse(printJsonSchema()) as Shape);

/** The plain shapes that one stands for. Each keeps the description nearest to its use. */
export function alternativesOf(shape: Shape): Shape[] {
  const { $ref, anyOf, allOf, description } = shape;
  const parts = $ref ? [valueAt(schema(), $ref.split('/').slice(1)) as Shape] : (anyOf ?? allOf);
  if (!parts) return [shape];
  return parts
    .flatMap(alternativesOf)
    .map((part) => (description ? { ...part, description } : part));
}

function childOf({ items, properties, additionalProperties }: Shape, key: string | number) {
  if (typeof key === 'number') return Array.isArray(items) ? items[key] : items;
  return (valueAt(properties, [key]) as Shape | undefined) ?? additionalProperties;
}

export const isStepPath = (path: JobPath): boolean =>
  stepsAround(path).at(-1)?.length === path.length;

/** What the published JSON Schema allows at `path`. A step's kind narrows it, once it has one. */
export function shapesAt(job: unknown, path: JobPath): Shape[] {
  return path.reduce<Shape[]>(
    (parents, key, i) => {
      const children = new Set(parents.map((parent) => childOf(parent, key)));
      const shapes = [...children].flatMap((child) =>
        typeof child === 'object' ? alternativesOf(child) : [],
      );
      const here = path.slice(0, i + 1);
      const marker = isStepPath(here) && markerOf(valueAt(job, here));
      return marker ? shapes.filter(({ required }) => required?.[0] === marker) : shapes;
    },
    [schema()],
  );
}

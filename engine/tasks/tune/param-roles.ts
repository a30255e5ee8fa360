import { SIZE_CALL, sizeName } from '../../../shared/expression/size';
import type { Job } from '../../../shared/job/schema';

/**
 * Sorts a job's params and macros by what their values follow. `set` stands in for the job's own,
 * and the `fixed` params count as plain numbers.
 */
export function roleOfParams(
  job: Job,
  tuned: readonly string[],
  set: Readonly<Record<string, string>> = {},
  fixed: readonly string[] = [],
) {
  const params = { ...job.params, ...set };
  for (const name of fixed) delete params[name];
  const names = Object.keys(params);

  /** The params that an expression rests on, which rest on no other. The job has no cycle. */
  function rootsOf(expression: unknown): string[] {
    const text = String(expression);
    const sizes = Array.from(text.matchAll(SIZE_CALL), ([, subject, axis]) =>
      sizeName(subject!, axis === undefined ? undefined : Number(axis)),
    );
    const used = [...sizes, ...(text.replace(SIZE_CALL, '').match(/[A-Za-z_]\w*/g) ?? [])];
    return used.filter((name) => Object.hasOwn(params, name)).flatMap(rootsOfParam);
  }
  const known = new Map(tuned.map((name) => [name, [name]]));
  function rootsOfParam(name: string): string[] {
    if (!known.has(name)) {
      const roots = [...new Set(rootsOf(params[name]))];
      known.set(name, roots.length ? roots : [name]);
    }
    return known.get(name)!;
  }

  const given = names.filter((name) => !tuned.includes(name) && rootsOfParam(name)[0] === name);
  const shapes = Object.values(job.buffers ?? {}).flatMap(({ shape }) => shape.flatMap(rootsOf));
  const sizes = given.filter((name) => shapes.includes(name));
  // What follows a size too would be wrong for any other size.
  const followsTuned = (roots: readonly string[]) =>
    roots.some((name) => tuned.includes(name)) && !roots.some((name) => sizes.includes(name));
  const expressionsIn = (macro: unknown) => String(macro).match(/(?<=\$\{)[^}]*/g) ?? [];
  return {
    given,
    sizes,
    derived: names.filter((name) => !tuned.includes(name) && followsTuned(rootsOfParam(name))),
    defines: Object.entries(job.defines ?? {}).flatMap(([name, macro]) =>
      followsTuned(expressionsIn(macro).flatMap(rootsOf)) ? name : [],
    ),
  };
}

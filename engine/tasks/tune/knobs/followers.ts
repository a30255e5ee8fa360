import { programsOf } from '../../../../shared/job/programs';
import type { Job } from '../../../../shared/job/schema';
import type { JobPath } from '../../../../shared/problem';
import type { LoadedJob } from '../../../pipeline';
import type { AssembledProgram } from '../../../source/assemble';

/** Every word of a part of a job, which holds each param that the part may use. */
export const wordsOf = (part: unknown): Set<string> =>
  new Set((JSON.stringify(part) ?? '').replace(/\\./g, ' ').split(/\W+/));

export const mentions = (part: unknown, names: ReadonlySet<string>): boolean =>
  [...wordsOf(part)].some((word) => names.has(word));

/** These params, and those that are worked out from them. */
export function followersOf({ params = {} }: Pick<Job, 'params'>, names: Iterable<string>) {
  const followers = new Set(names);
  for (let before = 0; before !== followers.size;) {
    before = followers.size;
    for (const [name, value] of Object.entries(params))
      if (mentions(value, followers)) followers.add(name);
  }
  return followers;
}

/** The parts of a job in which a param has its effect without the compiler. */
export const hostPartsOf = ({ buffers = {}, steps, expect = {} }: Job): unknown[] => [
  Object.values(buffers),
  steps,
  Object.values(expect),
];

/** What is compiled on its own, with the keys of the job that it was made from. */
export interface Unit {
  readonly program: AssembledProgram;
  /** The name of its program, unless that is the main one. */
  readonly owner: string | undefined;
  readonly path: JobPath;
  readonly keys: Pick<Job, 'defines' | 'options'>;
}

export const unitsWithKeys = (loaded: LoadedJob): Unit[] =>
  programsOf(loaded.job).flatMap(({ name: owner, keys, path }) => {
    const program = owner ? loaded.programs![owner]! : loaded;
    const linked = (program.linked ?? []).map((unit, i) => {
      const entry = keys.link![i]!;
      const own = typeof entry !== 'string' && { keys: entry, path: [...path, 'link', i] };
      return { program: unit, owner, keys, path, ...own };
    });
    return [{ program, owner, keys, path }, ...linked];
  });

/** The macros of a unit whose text has one of these params in it. */
export const macrosFollowing = ({ keys }: Unit, params: ReadonlySet<string>): string[] =>
  Object.entries(keys.defines ?? {})
    .filter(([, text]) => mentions(String(text).match(/\$\{[^}]*/g), params))
    .map(([head]) => head.replace(/\(.*/, ''));

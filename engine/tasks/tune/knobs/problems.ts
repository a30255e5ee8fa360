import { distinctProblems, problem, type Fix, type Problem } from '../../../../shared/problem';
import { listOf } from '../../../../shared/text/quote';
import type { LoadedJob } from '../../../pipeline';
import {
  followersOf,
  hostPartsOf,
  macrosFollowing,
  mentions,
  unitsWithKeys,
  type Unit,
} from './followers';
import { giveWay } from './overridable';
import { Reading, type Definition } from './reading';

interface ReadUnit extends Unit {
  readonly reading: Reading;
}

const placeOf = ({ sheet, directive }: Definition, { path }: Unit) =>
  sheet.from === 'source' ? sheet.locate(directive.offsetOf(0)) : { path: [...path, 'options'] };

function overridden(definition: Definition, unit: Unit): Problem {
  const { name, late, sheet } = definition;
  const subject = sheet.from === 'source' ? 'This #define' : `The option -D${name}`;
  const effect = late
    ? `so the code after it is the same whatever ${name} is tried`
    : `so the kernel would never see the values that are tried`;
  const fix = giveWay(definition, unit);
  return problem('input', `${subject} replaces the job's ${name}, ${effect}.`, {
    manual: 'tuning.md#knobs-from-the-source',
    ...placeOf(definition, unit),
    severity: late ? 'warning' : 'error',
    hints: sheet.from === 'source' ? [`Put it between #ifndef ${name} and #endif.`] : [],
    fixes: fix && !late ? [fix] : undefined,
  });
}

/** The job tunes a param, and the source has a macro of that name which the job does not set. */
function unconnected(name: string, units: readonly ReadUnit[]): Problem[] {
  return units.flatMap((unit) => {
    const { definitions } = unit.reading;
    const [own, ...others] = definitions.filter((each) => each.name === name);
    if (!own || own.sheet.from === 'defines' || own.body.startsWith('(')) return [];
    const way: Partial<Fix> | undefined = own.guarded ? {} : giveWay(own, unit);
    const job = [
      ...(way?.job ?? []),
      { path: [...unit.path, 'defines', name], value: `\${${name}}` },
    ];
    const message = `The job tunes its param ${name}, but no define passes it on, so the macro ${name} stays ${own.body.trim()}.`;
    return problem('input', message, {
      manual: 'tuning.md#knobs-from-the-source',
      ...placeOf(own, unit),
      severity: 'warning',
      fixes:
        way && !others.length ? [{ ...way, title: `Set ${name} from the job`, job }] : undefined,
    });
  });
}

function unused(name: string, { job }: LoadedJob, units: readonly ReadUnit[]): Problem[] {
  const followers = followersOf(job, [name]);
  const macros = units.flatMap((unit) =>
    macrosFollowing(unit, followers).map((macro) => ({ macro, reading: unit.reading })),
  );
  const apart = macros.length ? [] : unconnected(name, units);
  const isUsed = macros.some(({ macro, reading }) => reading.uses()(macro));
  if (apart.length || isUsed || mentions(hostPartsOf(job), followers)) return apart;

  const listed = listOf([...new Set(macros.map(({ macro }) => macro))], 'or');
  const why = !macros.length
    ? 'no define, size or argument uses it'
    : macros.some(({ macro, reading }) => reading.asked.has(macro))
      ? `the source asks only whether ${listed} is defined, and it always is`
      : `no code that is compiled uses the macro ${listed}`;
  const path = ['tune', 'params', name];
  const isLast = Object.keys(job.tune?.params ?? {}).length === 1;
  const fixes = [{ title: `Stop tuning ${name}`, job: [{ path: isLast ? ['tune'] : path }] }];
  return [
    problem('input', `${name} changes nothing: ${why}.`, {
      severity: 'warning',
      path,
      fixes,
      manual: 'tuning.md#knobs-from-the-source',
    }),
  ];
}

/** The tuned params that the source overrides or never uses. */
export function knobProblems(loaded: LoadedJob, tuned: readonly string[]): Problem[] {
  const followers = followersOf(loaded.job, tuned);
  const units = unitsWithKeys(loaded).map((unit) => {
    const free = new Set(macrosFollowing(unit, followers));
    return { ...unit, free, reading: new Reading(unit.program, free) };
  });
  const overrides = units.flatMap((unit) =>
    unit.reading.definitions
      .filter(
        ({ name, certain, sheet }) => certain && sheet.from !== 'defines' && unit.free.has(name),
      )
      .map((definition) => overridden(definition, unit)),
  );
  return distinctProblems([...overrides, ...tuned.flatMap((name) => unused(name, loaded, units))]);
}

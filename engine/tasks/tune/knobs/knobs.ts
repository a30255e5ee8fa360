import { applyJobEdits, formatJob } from '../../../../shared/job/edit';
import { freeName } from '../../../../shared/job/infer';
import { valueAt } from '../../../../shared/job/json';
import { parseJob } from '../../../../shared/job/parse';
import type { Job } from '../../../../shared/job/schema';
import { LIMITS } from '../../../../shared/limits';
import { fail, problem, type Fix, type JobEdit, type TextEdit } from '../../../../shared/problem';
import type { TaskContext } from '../../../../shared/task';
import { listOf } from '../../../../shared/text/quote';
import { didYouMean } from '../../../../shared/text/suggest';
import {
  isLikely,
  type Knob,
  type KnobsReport,
  type KnobsRequest,
} from '../../../../shared/tune/knobs';
import { loadJob, openDevice, prepareJob, Task, type Engine } from '../../../pipeline';
import { followersOf, macrosFollowing, unitsWithKeys } from './followers';
import { giveWay } from './overridable';
import { describe } from './roles';
import { Survey } from './survey';
import { Ties } from './ties';

/** A job should also suit the GPU that it was not written on. */
const MOST_ITEMS = 1024;
/** Finding a macro's role takes a pass over the code. */
const MOST_READ = 200;

/** A job to which knobs are being added, and the edits so far. */
class Wiring {
  readonly edits: JobEdit[] = [];
  readonly text: TextEdit[] = [];
  /** The sizes that the knobs were tied to. */
  readonly ties = new Set<string>();

  constructor(
    private job: Job,
    private readonly mostItems: number,
  ) {}

  /** False if the macro is set where we can't edit. */
  add({ name, role, values }: Pick<Knob, 'name' | 'role' | 'values'>, survey: Survey): boolean {
    const { path } = survey.unit;
    const ties = () => new Ties(this.job, survey);
    for (const definition of survey.definitions.get(name)!) {
      if (definition.sheet.from === 'defines' || definition.guarded) continue;
      const keys = valueAt(this.job, path) as Job;
      const way = giveWay(definition, { ...survey.unit, keys });
      if (!way) return false;
      this.text.push(...(way.text ?? []));
      this.edit(...(way.job ?? []));
    }

    const before = ties().conditions(this.mostItems);
    const [wired, value] = [ties().paramOf(name), survey.macros.get(name)!];
    const { params = {}, buffers = {} } = this.job;
    const isTaken = (key: string) =>
      Object.hasOwn(buffers, key) || (Object.hasOwn(params, key) && params[key] !== value);
    const param = wired ?? freeName(name, isTaken);
    if (!wired) {
      this.edit({ path: ['params', param], value });
      this.edit({ path: [...path, 'defines', name], value: `\${${param}}` });
    }
    const sizes = isLikely({ role })
      ? ties().editsFor(name, !!wired || Object.hasOwn(params, param))
      : [];
    for (const edit of sizes) this.ties.add(edit.path.at(-2) === 'global' ? 'global' : 'local');
    this.edit(...sizes, { path: ['tune', 'params', param], value: values });

    // What the user has added or taken away stays so.
    const after = ties().conditions(this.mostItems);
    const { where = [] } = this.job.tune!;
    const kept = where.filter((text) => after.includes(text) || !before.includes(text));
    const next = [...new Set([...kept, ...after.filter((text) => !before.includes(text))])];
    if (next.length || where.length) this.edit({ path: ['tune', 'where'], value: next });
    return true;
  }

  private edit(...edits: JobEdit[]): void {
    this.edits.push(...edits);
    this.job = parseJob(applyJobEdits(JSON.stringify(this.job), edits), 'job').job;
  }
}

/** Those that the job works out from other params are not its to try. */
function offersOf(job: Job, survey: Survey, mostItems: number, asked: readonly string[]) {
  const { unit } = survey;
  const ties = new Ties(job, survey);
  const tuned = macrosFollowing(unit, followersOf(job, Object.keys(job.tune?.params ?? {})));
  const room = { likely: LIMITS.knobs, other: LIMITS.knobs, read: MOST_READ };
  return [...survey.definitions].flatMap(([name, definitions]) => {
    const param = ties.paramOf(name);
    const given = param ? job.params![param] : unit.keys.defines?.[name];
    const isDerived = typeof given === 'string' && (!!param || given.includes('${'));
    const isShared = !!param && macrosFollowing(unit, new Set([param])).length > 1;
    if (isDerived || isShared || tuned.includes(name) || !survey.uses(name)) return [];
    if (room.read-- <= 0 && !asked.includes(name)) return [];
    const { role, values } = describe(name, job, survey);
    if (room[isLikely({ role }) ? 'likely' : 'other']-- <= 0 && !asked.includes(name)) return [];
    const wiring = new Wiring(job, mostItems);
    if (!wiring.add({ name, role, values }, survey)) return [];
    const { sheet, directive } = definitions.at(-1)!;
    const { file, line } = sheet.locate(directive.start) ?? {};
    const [value, hard] = [survey.macros.get(name)!, wiring.text.length > 0];
    const knob: Knob = { name, value, role, values, hard, ties: [...wiring.ties], file, line };
    return { knob, survey };
  });
}

/** The integer macros that a job could tune, and the edits that add some of them. Runs nothing. */
export async function findKnobs(
  engine: Engine,
  request: KnobsRequest,
  { signal }: TaskContext = {},
): Promise<KnobsReport> {
  const task = new Task(engine, request, signal);
  let found: Pick<KnobsReport, 'knobs' | 'adding' | 'jobText'> = { knobs: [] };
  const { build: _, ...report } = await task.report(async () => {
    const given = loadJob(task);
    const options = { role: 'inspect', loaded: given, keepOnAbort: true, background: true };
    const { device } = await openDevice(task, options);
    const built = given.bare ? await prepareJob(task, { ...options, device }) : undefined;
    const loaded = built ? { ...built.loaded, job: built.job.job } : given;
    const { job } = loaded;
    const mostItems = Math.min(MOST_ITEMS, device.maxWorkGroupSize);
    // A plain file of a link shares its program's defines, so a knob there would need both at once.
    const units = unitsWithKeys(loaded).filter(({ program }) => !program.source.binary);
    const offers = units
      .filter((unit) => units.find(({ keys }) => keys === unit.keys) === unit)
      .flatMap((unit) =>
        offersOf(job, new Survey(unit), mostItems, request.add?.map(({ name }) => name) ?? []),
      )
      .filter(({ knob }, i, all) => all.findIndex((each) => each.knob.name === knob.name) === i);
    const knobs = offers.map(({ knob }) => knob);
    found = { knobs, jobText: loaded.bare ? formatJob(job) : undefined };
    if (!request.add) return;

    const wiring = new Wiring(job, mostItems);
    const names = knobs.map(({ name }) => name);
    for (const [name, values] of new Map(request.add.map(({ name, values }) => [name, values]))) {
      const offer = offers[names.indexOf(name)];
      if (offer) wiring.add({ ...offer.knob, ...(values && { values }) }, offer.survey);
      else if (Object.hasOwn(job.params ?? {}, name) && (values || job.tune?.params[name]))
        wiring.edits.push(...(values ? [{ path: ['tune', 'params', name], value: values }] : []));
      else {
        const known = names.length
          ? ` There ${names.length > 1 ? 'are' : 'is'} ${listOf(names, 'and')}.`
          : '';
        fail(
          'input',
          `${name} is no integer macro that the code uses and the job could set.${didYouMean(name, names) || known}`,
        );
      }
    }
    const adding: Fix = { title: 'Add the knobs', job: wiring.edits, text: wiring.text };
    // A host program's string takes its edits escaped, and some literals can't hold them.
    const [written] = task.locate(problem('input', '', { fixes: [adding] })).fixes!;
    if (!written)
      fail(
        'input',
        "The kernel's string can't hold an #ifndef. Put one around the #define by hand.",
      );
    found = { ...found, adding: written };
  });
  return { ...report, ...found };
}

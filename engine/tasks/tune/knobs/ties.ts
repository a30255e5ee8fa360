import type { Node } from '../../../../shared/c/tree';
import { nodesOf } from '../../../../shared/c/walk';
import { scopeOf } from '../../../../shared/expression/compile';
import { valueAt } from '../../../../shared/job/json';
import { launchesOf } from '../../../../shared/job/launches';
import { resolveParams } from '../../../../shared/job/params';
import type { Job, LaunchStep, Numeric } from '../../../../shared/job/schema';
import { programOf, unqualified } from '../../../../shared/kernel';
import type { JobEdit } from '../../../../shared/problem';
import { constantOf } from '../../../job/constant';
import { followersOf, mentions } from './followers';
import type { Survey } from './survey';
import { isTerm, leading, namesIn, powerOf, printTerm, trailing, valueOf } from './terms';

/** How the sizes of a job's launches depend on the macros of one unit. */
export class Ties {
  private readonly scope;

  constructor(
    private readonly job: Job,
    private readonly survey: Survey,
  ) {
    this.scope = scopeOf(resolveParams(job));
  }

  /** The param that the job passes on as this macro. */
  paramOf(macro: string): string | undefined {
    const text = valueAt(this.job, [...this.survey.unit.path, 'defines', macro]);
    const name = /^\$\{\s*(\w+)\s*\}$/.exec(String(text))?.[1];
    return name && Object.hasOwn(this.job.params ?? {}, name) ? name : undefined;
  }

  /** The unit's launches, each with the term that each of its local sizes stands for. */
  get launches() {
    const { survey, scope } = this;
    return launchesOf(this.job.steps).flatMap(({ step, path }) => {
      const kernel = unqualified(step.kernel);
      if (programOf(step.kernel) !== survey.unit.owner || !survey.functions.has(kernel)) return [];
      const usage = survey.usageOf(kernel);
      const taken = new Set<string>();
      const locals = step.global.map((_, axis) => {
        const size = constantOf(step.local?.[axis], scope);
        const fitting = usage.axes[axis]!.locals.filter(
          (term) => valueOf(term, survey.macros) === size,
        );
        // In `tile[BX * BY]` either factor may fit, and BX is the first axis's already.
        const { weak } = usage.axes[axis]!;
        const term =
          fitting.find((each) => !weak.includes(each) || !taken.has(this.key(each))) ?? fitting[0];
        if (term) taken.add(this.key(term));
        return term;
      });
      return { step, path, usage, locals };
    });
  }

  /**
   * The edits after which the sizes follow a macro that has just got its param. They change no
   * size's value. With `wired`, a size that follows some macro already is the user's own work.
   */
  editsFor(macro: string, wired: boolean): JobEdit[] {
    const { job, survey, launches } = this;
    const passed = new Set([...survey.macros.keys()].flatMap((name) => this.paramOf(name) ?? []));
    const tunable = new Set([this.paramOf(macro)!, ...Object.keys(job.tune?.params ?? {})]);
    const followers = followersOf(job, tunable);
    const edits = launches.flatMap(({ step, path, usage, locals }) =>
      locals.flatMap((local, axis): JobEdit[] => {
        if (wired && mentions([step.global[axis], step.local?.[axis]], followers)) return [];
        const global = this.globalFor(macro, step, axis, local, usage.axes[axis]!);
        const own =
          global === undefined ? [] : [{ path: [...path, 'global', axis], value: global }];
        if (!local || !namesIn(local).includes(macro)) return own;

        // Through the size's own param, all else that the job has made follow it stays in step.
        const param = String(step.local![axis]);
        const isOwn =
          Object.hasOwn(job.params ?? {}, param) &&
          !passed.has(param) &&
          !tunable.has(param) &&
          !Object.values(job.buffers ?? {}).some(({ shape }) => [shape].flat().includes(param)) &&
          launchesOf(job.steps).every(({ step: other }) =>
            (other.local ?? []).every((size, i) => {
              const term = launches.find((each) => each.step === other)?.locals[i];
              return size !== param || (term && this.key(term) === this.key(local));
            }),
          );
        const where = isOwn ? ['params', param] : [...path, 'local', axis];
        return [...own, { path: where, value: this.print(local) }];
      }),
    );
    return edits.filter(({ path, value }) => valueAt(job, path) !== value);
  }

  /** What the tuned params must meet for the launches to be valid and the loops to come out even. */
  conditions(mostItems: number): string[] {
    const { job, scope, survey } = this;
    const divides = (whole: Numeric, part: Numeric) => `${leading(whole)} % ${trailing(part)} == 0`;
    const all = this.launches.flatMap(({ step, usage, locals }) => {
      const { global, local = [] } = step;
      const quotients = locals
        .flatMap((term) => (term ? nodesOf(term) : []))
        .filter(({ op }) => op === '/');
      const loops = usage.loops.flatMap(({ end, step: stride }) => {
        const whole = isTerm(end, survey.macros) ? this.print(end) : this.argument(step, end);
        const counts =
          whole !== undefined && isTerm(stride, survey.macros) && namesIn(stride).length;
        return counts ? divides(whole, this.print(stride)) : [];
      });
      return [
        ...quotients.map(({ args: [a, b] }) => divides(this.print(a!), this.print(b!))),
        ...global.flatMap((size, axis) =>
          /^roundUp\(/.test(`${size}`) ? [] : divides(size, local[axis] ?? 1),
        ),
        ...(local.length
          ? [
              `${local
                .filter((size) => size !== 1)
                .map(leading)
                .join(' * ')} <= ${mostItems}`,
            ]
          : []),
        ...loops,
      ];
    });
    const tuned = followersOf(job, Object.keys(job.tune?.params ?? {}));
    const isIdle = (text: string) => /^(\w+) % \1 ==/.test(text);
    // A param that only names another would give the same condition twice.
    const direct = all.map((text) =>
      text.replace(/\w+/g, (name) =>
        /^[A-Z_]\w*$/i.test(`${job.params?.[name] ?? ''}`) && tuned.has(name)
          ? `${job.params![name]}`
          : name,
      ),
    );
    return [...new Set(direct)].filter(
      (text) => mentions(text, tuned) && !isIdle(text) && constantOf(text, scope),
    );
  }

  private argument({ kernel, args }: LaunchStep, { op, text }: Node): Numeric | undefined {
    const { params } = this.survey.functions.get(unqualified(kernel))!;
    const key = Array.isArray(args) ? params.findIndex((param) => param.text === text) : text;
    const given = op === 'name' ? valueAt(args, [key]) : undefined;
    return constantOf(given, this.scope) === undefined ? undefined : (given as Numeric);
  }

  /** The global size that covers the same elements whatever the macro is, if that is another. */
  private globalFor(
    macro: string,
    step: LaunchStep,
    axis: number,
    local: Node | undefined,
    { perGroup, perItem }: { perGroup?: Node; perItem?: Node },
  ): string | undefined {
    const [over, under] = perGroup ? [local, perGroup] : [undefined, perItem];
    if (!under || (over && this.key(over) === this.key(under))) return undefined;
    const power = (over ? powerOf(over, macro) : 0) - powerOf(under, macro);
    const [global, now] = [step.global[axis]!, this.survey.macros.get(macro)!];
    const param = this.paramOf(macro)!;
    if (power === 0 || !now) return undefined;
    if (power === -1) {
      const whole = new RegExp(`^([\\w *]+) / ${now}$`).exec(`${global}`)?.[1];
      const scaled = now === 1 ? leading(global) : `${leading(global)} * ${now}`;
      return `${typeof global === 'number' ? global * now : (whole ?? scaled)} / ${param}`;
    }
    const size = constantOf(step.local?.[axis], this.scope);
    if (!perGroup || !size) return undefined;
    const elements = `${leading(global)} / ${size} * ${valueOf(under, this.survey.macros)}`;
    return `ceilDiv(${elements}, ${this.print(under)}) * ${trailing(over ? this.print(over) : size)}`;
  }

  private key(term: Node): string {
    return printTerm(term, String);
  }

  private print(term: Node): string {
    return printTerm(term, (name) => this.paramOf(name) ?? String(this.survey.macros.get(name)));
  }
}

import type { ListedDevice } from '../../../shared/device/model';
import { scopeOf } from '../../../shared/expression/compile';
import { valueAt } from '../../../shared/job/json';
import { resolveDefines, resolveParams } from '../../../shared/job/params';
import { definersOf } from '../../../shared/job/programs';
import type { Job } from '../../../shared/job/schema';
import { fail, ProblemError } from '../../../shared/problem';
import type { JobRequest } from '../../../shared/task';
import {
  editsFor,
  type Configuration,
  type SpaceSummary,
  type Targets,
} from '../../../shared/tune/model';
import { loadJob, prepareJob, sizedFor, type LoadedJob, type Task } from '../../pipeline';
import { filesOf, unitsOf } from '../../source/assemble';
import { Documents } from '../../source/documents';
import type { SourceFile } from '../../source/includes';
import { assembleJob, withSources } from '../../source/programs';
import type { DeviceGroup } from './device-groups';
import { localSpace } from './space/local-space';
import { paramSpace } from './space/param-space';
import { Space, type SpaceSpec } from './space/space';
import { tiedSizes } from './space/tied-sizes';
import { identityOf } from './twins';

const MOST_NAMING_POINTS = 2000;

interface SearchSubject {
  readonly loaded: LoadedJob;
  readonly spec: SpaceSpec;
  readonly targets: Targets;
  /** The job's own value for each axis, if it has them all. */
  readonly current: Configuration | undefined;
}

/** What a search is over: the job as it was at the start, the devices and the space. */
export class Plan {
  readonly loaded: LoadedJob;
  readonly device: ListedDevice;
  readonly targets: Targets;
  readonly current: Configuration | undefined;
  readonly space: Space;
  readonly summary: SpaceSummary;
  /** Whether the job's `expect` decides what is right. Otherwise its own outputs do. */
  readonly expects: boolean;
  /** The sources, and every header that some candidate may include. */
  readonly files: readonly SourceFile[];
  /** The sources may be edited while the search runs. */
  private readonly documents: Documents;

  constructor(
    readonly request: JobRequest,
    readonly group: DeviceGroup,
    { loaded, spec, targets, current }: SearchSubject,
  ) {
    this.device = group.device;
    // One kernel of a job can't be held to what the whole job should give.
    this.expects = request.kernel === undefined && Object.keys(loaded.job.expect ?? {}).length > 0;
    this.loaded = {
      ...loaded,
      job: { ...loaded.job, expect: this.expects ? loaded.job.expect : undefined },
    };
    this.targets = targets;
    this.current = current;
    this.space = new Space(spec);
    this.summary = { ...this.space.summary, localSizes: targets.kind === 'local' };
    this.files = this.filesOfCandidates();
    const texts = Object.fromEntries(this.files.map(({ path, text }) => [path, text]));
    this.documents = new Documents({ ...texts, ...filesOf(loaded) });
    if (!this.summary.valid) {
      fail('input', 'No combination of the values meets the conditions.', {
        path: ['tune', 'where'],
      });
    }
  }

  /** The job with a configuration written into it, or as it stands. */
  jobWith(params?: Configuration): Job {
    const job = structuredClone(this.loaded.job);
    for (const { path, value } of params ? editsFor(this.targets, params) : []) {
      Object.assign(valueAt(job, path.slice(0, -1)) as object, { [path.at(-1)!]: value });
    }
    return job;
  }

  /** The same for configurations that build the same program. */
  programOf(configuration: Configuration): string {
    return JSON.stringify(this.definesOf(configuration));
  }

  /** See `identityOf`. Nothing for a candidate that can't be put together, as its trial will say. */
  identityOf(configuration?: Configuration, binary?: string): string | undefined {
    try {
      return identityOf(this.candidate(configuration), binary);
    } catch (error) {
      if (error instanceof ProblemError) return undefined;
      throw error;
    }
  }

  definesOf(configuration?: Configuration): Readonly<Record<string, string>> {
    const job = this.jobWith(configuration);
    const params = resolveParams(job, this.request.set);
    const [main, ...others] = definersOf(job).map((unit) => resolveDefines(unit, params));
    // Those of the other programs and units get keys that no macro has.
    return {
      ...main,
      ...Object.fromEntries(others.map((defines, i) => [i, JSON.stringify(defines)])),
    };
  }

  /** A tuned define may be part of a header's name. */
  private filesOfCandidates(): readonly SourceFile[] {
    const { loaded, space } = this;
    const own = unitsOf(loaded).flatMap(({ map }) => map.files);
    const naming = new Set(unitsOf(loaded).flatMap(({ namingDefines }) => namingDefines));
    if (!naming.size || this.targets.kind !== 'params') return own;
    const documents = new Documents(this.request.texts);
    const files = new Map(own.map((file) => [file.path, file]));
    const [known, seen] = [files.size, new Set<string>()];
    for (const point of space.spread(MOST_NAMING_POINTS)) {
      try {
        const job = this.jobWith(space.configuration(point));
        const params = resolveParams(job, this.request.set);
        const defines = definersOf(job).map((unit) => resolveDefines(unit, params));
        const key = JSON.stringify([...naming].map((name) => defines.map((each) => each[name])));
        if (seen.has(key)) continue;
        seen.add(key);
        for (const { map, namingDefines } of unitsOf(this.assemble(job, params, documents))) {
          for (const file of map.files) files.set(file.path, file);
          for (const name of namingDefines) naming.add(name);
        }
      } catch (error) {
        // That is the outcome of this candidate's trial.
        if (!(error instanceof ProblemError)) throw error;
      }
    }
    if (files.size === known) return own;
    return [...files.values()].sort((a, b) => (a.path < b.path ? -1 : 1));
  }

  candidate(configuration?: Configuration): LoadedJob {
    const job = this.jobWith(configuration);
    const params = resolveParams(job, this.request.set);
    const assembled = this.assemble(job, params, this.documents);
    return {
      ...this.loaded,
      job,
      params,
      ...withSources(assembled, (source) => ({ ...source, lean: true })),
    };
  }

  private assemble(job: Job, params: LoadedJob['params'], documents: Documents) {
    const { folder, kernels } = this.loaded.spec;
    const setting = { folder, params, options: this.request.options };
    return assembleJob(job, job.programs ? setting : { ...setting, kernels }, documents);
  }
}

function overParams(loaded: LoadedJob, spec: SpaceSpec): SearchSubject {
  const current = Object.fromEntries(spec.axes.map(({ name }) => [name, loaded.params[name]!]));
  return { loaded, spec, targets: { kind: 'params' }, current };
}

export async function planSearch(
  task: Task,
  group: DeviceGroup,
  background = false,
): Promise<Plan> {
  const { request } = task;
  const loaded = sizedFor(task, loadJob(task), [group.device]);
  const spec = loaded.job.tune && paramSpace(loaded.job, request.set);
  const device = (task.device = group.device);
  if (spec) return new Plan(request, group, overParams(loaded, spec));

  // Only the built kernels know their largest work-group.
  const built = await prepareJob(task, {
    role: 'inspect',
    loaded,
    device,
    keepOnAbort: true,
    background,
  });
  const [{ job, params, kernel }, { kernels }] = [built.job, built.build];
  const setting = { job, scope: scopeOf(params), kernels, device, kernel };
  const prepared = { ...built.loaded, job, params, bare: false };
  const tune = tiedSizes(setting, request.set);
  const subject = tune
    ? overParams(prepared, paramSpace({ ...job, tune }, request.set))
    : { loaded: prepared, ...localSpace(setting) };
  return new Plan(request, group, subject);
}

import type { AssemblyReport } from '../../../shared/assembly/model';
import { diffVersions } from '../../../shared/history/diff';
import type {
  BuiltAspect,
  ChangedFigure,
  VersionsReport,
  VersionsRequest,
} from '../../../shared/history/versions';
import { programOf } from '../../../shared/kernel';
import { fail, isError } from '../../../shared/problem';
import type { JobRequest, Report, TaskContext } from '../../../shared/task';
import { Task, type Engine } from '../../pipeline';
import { Stopped } from '../../supervisor/failures';
import { assemblyOf } from '../assembly/assembly';
import { outlineAssembly } from '../assembly/outline';
import { outlineProfile } from '../profile/outline';
import { profileJob } from '../profile/profile';
import { HistoryFolder } from './folder';
import { requestOf } from './requests';

/** One aspect of one version. */
interface Outline {
  /** By title. */
  readonly texts: ReadonlyMap<string, string>;
  /** By group, and then by label. */
  readonly figures: ReadonlyMap<string, ReadonlyMap<string, string>>;
  readonly notes: readonly string[];
}

type Outliner = (
  engine: Engine,
  request: JobRequest,
  context: Pick<TaskContext, 'signal'>,
) => Promise<{ report: Report; outline?: Outline }>;

const OUTLINERS: Record<BuiltAspect, Outliner> = {
  async assembly(engine, request, context) {
    const report = await assemblyOf(engine, request, context);
    if (!report.assembly) return { report };
    // An assembly is of one program, which any of its kernels stands for.
    const kernels = new Map(report.build!.kernels.map(({ name }) => [programOf(name), name]));
    if (kernels.size < 2) return { report, outline: outlineAssembly([[undefined, report]]) };
    const parts = new Map<string | undefined, AssemblyReport>();
    for (const [program, kernel] of kernels) {
      const part = await assemblyOf(engine, { ...request, kernel }, context);
      if (!part.assembly) return { report: part };
      parts.set(program, part);
    }
    return { report, outline: outlineAssembly([...parts]) };
  },
  async profile(...call) {
    const report = await profileJob(...call);
    // With nothing counted, every line would seem to have changed.
    const { profile } = report;
    return { report, outline: profile?.lines.length ? outlineProfile(profile) : undefined };
  },
};

const keysOf = (...maps: (ReadonlyMap<string, unknown> | undefined)[]) => [
  ...new Set(maps.flatMap((map) => [...(map?.keys() ?? [])])),
];

function changedFigures(old: Outline['figures'], now: Outline['figures']): ChangedFigure[] {
  return keysOf(now, old).flatMap((group) =>
    keysOf(now.get(group), old.get(group)).flatMap((label) => {
      const [before = '', after = ''] = [old, now].map((side) => side.get(group)?.get(label));
      return before === after ? [] : { group, label, before, after };
    }),
  );
}

/** Builds two versions of a job from its history, and says how one aspect of them differs. */
export async function compareVersions(
  engine: Engine,
  { of, before, after, ...request }: VersionsRequest,
  { signal }: TaskContext = {},
): Promise<VersionsReport> {
  const task = new Task(engine, request, signal);
  const folder = new HistoryFolder(engine, request.file);

  async function outlineOf(id: number | undefined): Promise<Outline> {
    // The second goes to the device of the first, whatever its own job says.
    const { device, timeout, deviceKey = task.device?.key } = request;
    const version = id ? requestOf(folder, id) : request;
    const asked = { ...version, device, deviceKey, timeout };
    const { report, outline } = await OUTLINERS[of](engine, asked, { signal });
    if (report.stopped) throw new Stopped();
    task.device = report.device;
    if (outline) return outline;
    const { kind = 'build', message = '' } =
      report.problems.find(isError) ?? report.problems.at(-1) ?? {};
    return fail(kind, `There is no ${of} of ${id ? `#${id}` : 'the present text'}: ${message}`);
  }

  let found: Omit<VersionsReport, keyof Report> = { figures: [], changes: [], notes: [] };
  const report = await task.report(async () => {
    const now = await outlineOf(after);
    const old = await outlineOf(before);
    const figures = changedFigures(old.figures, now.figures);
    const changes = diffVersions(Object.fromEntries(old.texts), Object.fromEntries(now.texts));
    const same = now.texts.size > 0 && !figures.length && !changes.length;
    const notes = [...(same ? [`The ${of} is the same.`] : []), ...old.notes, ...now.notes];
    found = { figures, changes, notes: [...new Set(notes)] };
  });
  return { ...report, ...found };
}

import { diffVersions } from '../../../shared/history/diff';
import type {
  BuiltAspect,
  ChangedFigure,
  VersionsReport,
  VersionsRequest,
} from '../../../shared/history/versions';
import { fail, isError } from '../../../shared/problem';
import type { JobRequest, Report, TaskContext } from '../../../shared/task';
import { Task, type Engine } from '../../pipeline';
import { Stopped } from '../../supervisor/failures';
import { assemblyOf } from '../assembly/assembly';
import { outlineAssembly } from '../assembly/outline';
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
  context: TaskContext,
) => Promise<{ report: Report; outline?: Outline }>;

const OUTLINERS: Record<BuiltAspect, Outliner> = {
  async assembly(...call) {
    const report = await assemblyOf(...call);
    return { report, outline: report.assembly && outlineAssembly(report) };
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
    const { kind = 'build', message = '' } = report.problems.find(isError) ?? {};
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

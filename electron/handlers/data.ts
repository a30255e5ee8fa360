import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import {
  dataPreview,
  saveAsExpected,
  saveResult,
  readPage,
  askResult,
  looksLikeTrace,
  openCapture,
  openTrace,
  saveTrace,
  saveBaseline,
  savedTrials,
  writeTrials,
} from '../../engine';
import { writeWhole } from '../../engine/data/files';
import {
  DATA_FORMAT_NAMES,
  DATA_FORMATS,
  findFormat,
  type DataFormat,
} from '../../shared/data/formats';
import type { PreviewRequest } from '../../shared/data/preview';
import { fail } from '../../shared/problem';
import type { TaskContext } from '../../shared/task';
import { joinTraces } from '../../shared/trace/columns';
import { TRACE_FORMATS } from '../../shared/trace/file';
import type { Trace } from '../../shared/trace/model';
import { EXPORT_FORMATS } from '../../shared/tune/model';
import type { Handlers } from '../router';
import { stampOf } from '../watcher';
import { chooseOpenPaths, chooseSavePath } from './dialogs';
import type { Services } from './services';

const ALL_FILES = { name: 'All files', extensions: ['*'] };
const TRACE_FILTERS = [{ name: 'Chrome traces', extensions: ['json', 'trace', 'gz'] }, ALL_FILES];

function filterOf(format: DataFormat) {
  const { title, extensions } = DATA_FORMATS[format];
  return { name: title, extensions: [...extensions] };
}

/** The calls that read or write something other than a document, such as buffers and traces. */
export function dataHandlers(services: Services) {
  const { engine, access } = services;
  const unsaved = new Map<number, Trace[]>();
  const chooseTarget = (stem: string, { title, extension }: { title: string; extension: string }) =>
    chooseSavePath(services, {
      suggested: `${stem}.${extension}`,
      filters: [{ name: title, extensions: [extension] }],
    });

  function previewOf(request: PreviewRequest, context: TaskContext<number>) {
    access.check(request.file);
    const preview = dataPreview(engine, request, context);
    if (access.allows(preview.dataPath)) return preview;
    const advice = 'A run can read it. To preview it, choose it once with "Another file…".';
    return fail('input', `${preview.dataPath} is outside the folders that you opened. ${advice}`, {
      severity: 'warning',
    });
  }

  return {
    'results.page': (request, context) => readPage(engine, request, context),
    'results.query': (query, context) => askResult(engine, query, context),
    'data.sample': (request, { signal }) => previewOf(request, { signal }).sample(),
    'data.measure': (request, context) => previewOf(request, context).measure(),
    'data.try': (request, { signal }) => previewOf(request, { signal }).attempt(request),
    async 'data.stamps'(paths) {
      const allowed = paths.filter((path) => access.mayWatch(path));
      return Object.fromEntries(
        await Promise.all(allowed.map(async (path) => [path, await stampOf(path)])),
      );
    },
    async 'data.choose'() {
      const each = DATA_FORMAT_NAMES.map(filterOf);
      const all = { name: 'Data files', extensions: each.flatMap((filter) => filter.extensions) };
      const [path] = await chooseOpenPaths(services, { filters: [all, ...each], kind: 'file' });
      return path ?? null;
    },
    async 'data.save'({ format = 'npy', ...buffer }, context) {
      const path = await chooseSavePath(services, {
        suggested: `${buffer.buffer}.${DATA_FORMATS[format].extensions[0]}`,
        filters: [...new Set([format, ...DATA_FORMAT_NAMES])].map(filterOf),
      });
      if (!path) return null;
      return saveResult(engine, { ...buffer, path, format: findFormat(path) ?? format }, context);
    },
    'data.saveExpected': (request, context) =>
      saveAsExpected(engine, { ...request, job: access.check(request.job) }, context),

    'capture.open': ({ folder }) => openCapture(engine, { folder: access.check(folder) }),
    'capture.nameFolder'({ program, within }) {
      const parent = within ? access.check(within) : join(engine.dataFolder, 'captures');
      const stem = join(parent, basename(program).replace(/^\.|[^\p{L}\d.-]/gu, '_'));
      let number = 1;
      while (existsSync(`${stem}-${number}`)) number++;
      access.grantFolder(`${stem}-${number}`);
      return `${stem}-${number}`;
    },

    'trace.sniff': ({ path }) => looksLikeTrace(access.check(path)),
    'trace.open': ({ path }, context) => openTrace(engine, access.check(path), context),
    async 'trace.choose'() {
      const [path] = await chooseOpenPaths(services, { filters: TRACE_FILTERS });
      return path ?? null;
    },
    'trace.chooseTarget': ({ name, format }) =>
      chooseTarget(`${basename(name)}.trace`, TRACE_FORMATS[format]),
    'trace.piece'({ id, events }) {
      if (events) unsaved.set(id, [...(unsaved.get(id) ?? []), events]);
      else unsaved.delete(id);
    },
    'trace.save'({ path, id, origin }, context) {
      const trace = joinTraces(unsaved.get(id)?.splice(0) ?? []);
      return saveTrace(engine, access.check(path), { ...origin, trace }, context);
    },

    async 'bench.saveBaseline'({ file, measurement, device }) {
      const path = await chooseSavePath(services, {
        suggested: file.replace(/(\.clwb)?\.\w+$/, '.baseline.json'),
        filters: [{ name: 'Baselines', extensions: ['json'] }],
      });
      if (path) saveBaseline(path, measurement, device);
      return path;
    },
    async 'tune.export'({ savedIn, format }) {
      const { job, trials } = savedTrials(engine, savedIn);
      const stem = `${basename(job).split('.')[0]}-tuning`;
      const path = await chooseTarget(stem, EXPORT_FORMATS[format]);
      if (path) writeTrials(trials, format, path);
      return path;
    },
    async 'assembly.save'({ suggested, binary }) {
      const path = await chooseSavePath(services, { suggested, filters: [ALL_FILES] });
      if (path) writeWhole(path, binary);
      return path;
    },
    async 'profile.save'({ suggested, html }) {
      const filters = [{ name: 'Web pages', extensions: ['html'] }];
      const path = await chooseSavePath(services, { suggested, filters });
      if (path) writeWhole(path, html);
      return path;
    },
    async 'export.chooseFolder'({ file }) {
      const options = { title: 'Export to Folder', suggested: dirname(file) };
      const [folder = null] = await chooseOpenPaths(services, { ...options, kind: 'folder' });
      return folder;
    },
  } satisfies Partial<Handlers>;
}

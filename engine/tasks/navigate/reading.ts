import type { ListedDevice } from '../../../shared/device/model';
import { nameOf } from '../../../shared/embedded/choose';
import { sourceName } from '../../../shared/embedded/names';
import { stringAt } from '../../../shared/embedded/places';
import type { NavigateRequest } from '../../../shared/language/navigation';
import type { Place } from '../../../shared/problem';
import { offsetAt } from '../../../shared/text/position';
import type { Analysis } from '../../clang/analysis';
import type { Token } from '../../clang/tree';
import { frontEndRequest, type LoadedJob, type Task } from '../../pipeline';
import { assembleProgram, filesOf } from '../../source/assemble';
import { Documents } from '../../source/documents';
import { isEmbedded } from '../../source/embedded';
import { placedUnitsOf, unitWith } from '../../source/programs';
import { linesOf, type Origin } from '../../source/source-map';
import { preprocessor, turnsOf, type Preprocess } from './branches';
import { Names } from './names';
import { ProgramWords, type Word } from './program-words';

/** A program as the chosen device's compiler reads it. */
export interface Reading {
  readonly loaded: LoadedJob;
  readonly device: ListedDevice;
  readonly analysis: Analysis;
  readonly names: Names;
  readonly preprocess: Preprocess;
  readonly locate: (token: Token) => Origin;
}

/** They last as long as the front end keeps the tree. */
const known = new WeakMap<Analysis['declarations'], Names>();

export async function read(task: Task, loaded: LoadedJob, device: ListedDevice): Promise<Reading> {
  const { frontEnd } = task.engine;
  const request = await frontEndRequest(task, loaded, device, { background: true });
  const preprocess = preprocessor(frontEnd, request);
  const analysis = await frontEnd.analyse(request);
  const { declarations } = analysis;
  if (!known.has(declarations)) {
    const program = new ProgramWords(loaded.source);
    known.set(declarations, new Names(program, await turnsOf(program, preprocess), declarations));
  }
  const locate = (token: Token) => analysis.locate(token) ?? {};
  return { loaded, device, analysis, names: known.get(declarations)!, preprocess, locate };
}

type At = NavigateRequest['at'];

/** The unit of the job that has the file or, at a string of a host file that it leaves out, that string. */
export function programAt(job: LoadedJob, at: At, texts: NavigateRequest['texts']): LoadedJob {
  const { unit } = unitWith(placedUnitsOf(job), at.file);
  if (unit !== job) return { ...job, linked: undefined, programs: undefined, ...unit };
  const used = job.sources.filter(isEmbedded).filter(({ host }) => host.path === at.file);
  const host = used[0]?.host;
  const string = host && stringAt(host.strings, offsetAt(host.text, at))?.string;
  const isUsed = used.some((source) => source.string.span[0] === string?.span[0]);
  const name = string && !isUsed && nameOf(host.strings, string);
  if (!name) return job;
  const spec = { ...job.spec, sources: [sourceName(at.file, name)] };
  return { ...job, ...assembleProgram(spec, new Documents({ ...texts, ...filesOf(job) })) };
}

/** The name that touches a place, so that Clang is not run for a place with none. */
export function nameAt({ map }: LoadedJob, at: At): string {
  const text = map.files.find(({ path }) => path === at.file)?.text ?? '';
  const offset = offsetAt(text, at);
  const before = /[\p{L}\d_]*$/u.exec(text.slice(Math.max(0, offset - 500), offset))![0];
  return before + /^[\p{L}\d_]*/u.exec(text.slice(offset, offset + 500))![0];
}

/** Where the user wrote a word. A directive about a header may have been rewritten for the driver. */
export function placeOfWord({ locate, loaded }: Reading, word: Word): Origin {
  const place = locate(word);
  const { file, line, endColumn = 0 } = place;
  if (!line || !place.column) return place;
  const length = [...word.text].length;
  let { column } = place;
  const source = word.directive && loaded.map.files.find(({ path }) => path === file);
  if (source) {
    const text = linesOf(source)[line - 1] ?? '';
    const columns = [...text.matchAll(/[\p{L}\d_]+/gu)].flatMap(({ 0: written, index }) =>
      written === word.text ? [...text.slice(0, index)].length + 1 : [],
    );
    if (!columns.includes(column)) {
      column = columns[0] ?? 0;
      return column ? { file, line, column, endColumn: column + length } : {};
    }
  }
  // The map ends a name at its first letter that is not ASCII.
  return { ...place, endColumn: Math.max(endColumn, column + length) };
}

export function wordAt(reading: Reading, name: string, at: At): Word | undefined {
  const touches = ({ file, line, column = 0, endColumn = 0 }: Place) =>
    file === at.file && line === at.line && column <= at.column && at.column <= endColumn;
  return reading.names.spelt(name).find((word) => touches(placeOfWord(reading, word)));
}

export const distinctPlaces = <P extends Origin>(places: readonly P[]): P[] => [
  ...new Map(places.map((place) => [JSON.stringify(place), place])).values(),
];

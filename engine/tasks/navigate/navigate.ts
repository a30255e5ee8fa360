import type {
  InactiveReport,
  NavigateReport,
  NavigateRequest,
} from '../../../shared/language/navigation';
import type { Place } from '../../../shared/problem';
import type { JobRequest, Report, TaskContext } from '../../../shared/task';
import {
  findDevice,
  frontEndRequest,
  loadJob,
  Task,
  type Engine,
  type LoadedJob,
} from '../../pipeline';
import type { Origin } from '../../source/source-map';
import { inactiveRanges, preprocessor, turnsOf } from './branches';
import { hoverOn } from './hover';
import { ProgramWords, type Word } from './program-words';
import {
  distinctPlaces,
  nameAt,
  placeOfWord,
  programAt,
  read,
  wordAt,
  type Reading,
} from './reading';
import { renamable, renameWord } from './rename';

/** It takes no worker, so no run or build waits for it. */
function deviceOf({ engine, request, signal }: Task, loaded: LoadedJob) {
  engine.hosts.refuseIfFailed(request.deviceKey);
  return findDevice(engine, request, loaded, signal);
}

/** Each once. What the job defines is at its place in the job. */
function placesOf(task: Task, origins: readonly Origin[]): Place[] {
  const places = origins.map((origin) => {
    const found = task.locate({ kind: 'input', severity: 'error', message: '', ...origin });
    return { file: found.file, line: found.line, column: found.column, endColumn: found.endColumn };
  });
  return distinctPlaces(places).filter(({ file }) => file);
}

const definitionsOf = (reading: Reading, word: Word): Origin[] =>
  reading.names
    .definitionsOf(word)
    .map((token) =>
      'text' in token ? placeOfWord(reading, token as Word) : reading.locate(token),
    );

/** In branches that are left out, the words that C's scopes give the same meaning. */
function referencesOf(reading: Reading, word: Word): Origin[] {
  const { names, locate } = reading;
  return names.meaningsOf(word).flatMap((meaning) => {
    const pasted = names.usesOf(word.text, meaning).filter((node) => names.isPasted(node));
    return [
      ...names.wordsOf(word.text, meaning).map((own) => placeOfWord(reading, own)),
      ...pasted.map((node) => locate(names.writtenAt(node))),
    ];
  });
}

/** Answers a question about the name at a place, as the chosen device's compiler reads it. */
export async function navigate(
  engine: Engine,
  request: NavigateRequest,
  { signal }: TaskContext = {},
): Promise<NavigateReport> {
  const task = new Task(engine, request, signal);
  const { question, at, newName } = request;
  let answer: Omit<NavigateReport, keyof Report> = {};
  const report = await task.report(async () => {
    await engine.frontEnd.find();
    const job = loadJob(task);
    const loaded = programAt(job, at, request.texts);
    const name = nameAt(loaded, at);
    if (!/^\D/.test(name)) return;
    const reading = await read(task, loaded, await deviceOf(task, loaded));
    const word = wordAt(reading, name, at);
    if (!word) return;
    const { names, preprocess } = reading;
    answer = { name, place: placeOfWord(reading, word) };
    if (question === 'hover') answer = { ...answer, hover: await hoverOn(names, word, preprocess) };
    else if (question !== 'rename') {
      const isDefinition = question === 'definition';
      const origins = isDefinition ? definitionsOf(reading, word) : referencesOf(reading, word);
      answer = { ...answer, places: placesOf(task, origins) };
    } else if (newName === undefined) renamable(reading, word);
    else answer = { ...answer, renaming: await renameWord(task, job, reading, word, newName) };
  });
  return { ...report, ...answer };
}

/** The text that `#if`s leave out, with the job's options on the chosen device. */
export async function findInactive(
  engine: Engine,
  request: JobRequest,
  { signal }: TaskContext = {},
): Promise<InactiveReport> {
  const task = new Task(engine, request, signal);
  let inactive: InactiveReport['inactive'] = [];
  const report = await task.report(async () => {
    const loaded = loadJob(task);
    const { text, headers } = loaded.source;
    if (![text, ...Object.values(headers)].some((file) => /#\s*if/.test(file))) return;
    const asked = await frontEndRequest(task, loaded, await deviceOf(task, loaded), {
      background: true,
    });
    const program = new ProgramWords(loaded.source);
    const turns = await turnsOf(program, preprocessor(engine.frontEnd, asked));
    inactive = inactiveRanges(program, turns, loaded.map);
  });
  return { ...report, inactive };
}

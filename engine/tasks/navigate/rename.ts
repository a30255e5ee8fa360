import { basename } from 'node:path';
import { spellingsOf } from '../../../shared/c/lexer';
import { stringAt } from '../../../shared/embedded/places';
import { applyJobEdits } from '../../../shared/job/edit';
import { BUILTINS } from '../../../shared/language/builtins';
import type { NavigateRequest, Renaming } from '../../../shared/language/navigation';
import { fail, formatPath, type TextEdit } from '../../../shared/problem';
import { applyTextEdits } from '../../../shared/text/edits';
import { positionAt } from '../../../shared/text/position';
import { quote } from '../../../shared/text/quote';
import type { Token } from '../../clang/tree';
import { loadJob, type LoadedJob, type Task } from '../../pipeline';
import { filesOf, unitsOf } from '../../source/assemble';
import { Documents } from '../../source/documents';
import { escapeEdit, isEmbedded } from '../../source/embedded';
import {
  followDeclaration,
  followKernel,
  followMacro,
  replaceWord,
  type Rename,
} from './job-names';
import { holds, scopeOf, type Meaning } from './names';
import type { Word } from './program-words';
import { distinctPlaces, placeOfWord, programAt, read, type Reading } from './reading';

/** `k.cl:12`, or `the job's defines.N`. */
function where({ locate }: Reading, token: Token): string {
  const { file, line, path } = locate(token);
  return file ? `${basename(file)}:${line}` : `the job's ${formatPath(path ?? [])}`;
}

const refuse = (name: string, why: string): never =>
  fail('input', `${name} can't be renamed: ${why}.`);

const errorsIn = ({ analysis }: Reading) =>
  analysis.diagnostics.filter(({ level }) => level === 'error');

/** The words of branches that are left out and that might mean the same as a declaration. */
function inactiveWords({ names }: Reading, name: string, meaning: Meaning): Word[] {
  if (meaning.kind !== 'declared') return [];
  const scope = scopeOf(meaning.node);
  const isMember = meaning.node.kind === 'FieldDecl';
  return names.spelt(name).filter((word) => {
    if (names.isActive(word) || (scope && !holds(scope, word))) return false;
    if (names.meaningsOf(word).some(({ kind }) => kind === 'macro parameter')) return false;
    const followsDot = word.previous === '.' || word.previous === '->';
    return isMember ? followsDot || holds(meaning.node.parent!, word) : !followsDot;
  });
}

/** What a word means and every word that means it. Throws why those can't all be changed. */
export function renamable(reading: Reading, word: Word): { meaning: Meaning; words: Word[] } {
  const { names } = reading;
  const name = word.text;
  const [error] = errorsIn(reading);
  if (error) refuse(name, `the program has an error, which may hide some uses (${error.message})`);
  const [meaning] = names.meaningsOf(word);
  const leftOut = (at: Word) =>
    refuse(
      name,
      `an #if leaves out its use at ${where(reading, at)}, so what that means is not known`,
    );
  if (!meaning && !names.isActive(word)) leftOut(word);
  if (!meaning || meaning.kind === 'built-in')
    return refuse(name, 'the program does not declare it');

  const words = names.wordsOf(name, meaning);
  const shared = words.find((own) => names.meaningsOf(own).length > 1);
  if (shared) refuse(name, `the macro at ${where(reading, shared)} uses it for different things`);
  const pasted = names.usesOf(name, meaning).find((node) => names.isPasted(node));
  if (pasted)
    refuse(name, `a macro pastes it together at ${where(reading, names.writtenAt(pasted))}`);
  inactiveWords(reading, name, meaning).slice(0, 1).forEach(leftOut);
  if (meaning.kind === 'macro') {
    if (BUILTINS.has(name) || /^(?:__|cl_)/.test(name)) {
      refuse(name, 'the compiler may have that name too');
    }
    // A macro is the same in every branch, unless the name is also something else.
    const inactive = names.spelt(name).find((own) => !names.isActive(own));
    if (inactive && names.declarationsNamed(name).length) leftOut(inactive);
  }
  return { meaning, words };
}

function checkNewName(reading: Reading, meaning: Meaning, { from, to }: Rename): void {
  if (!/^[A-Za-z_]\w*$/.test(to)) {
    fail('input', `${quote(to)} is not a name. Use letters, digits and _, no digit first.`);
  }
  const isLocal =
    meaning.kind === 'declared' && (scopeOf(meaning.node) || meaning.node.kind === 'FieldDecl');
  const builtin = BUILTINS.get(to)?.kind;
  // A variable may hide a function that its block does not call.
  if (builtin && builtin !== 'attribute' && !(isLocal && builtin === 'function')) {
    refuse(from, `${to} is a name of OpenCL C`);
  }
  const { names } = reading;
  const taken = meaning.kind === 'macro' ? names.spelt(to) : inactiveWords(reading, to, meaning);
  if (taken[0]) refuse(from, `${to} is already used at ${where(reading, taken[0])}`);
}

/** For each word, the first words that mean what it does. */
function bindingsOf({ names }: Reading, spellings: readonly string[]): Map<number, string> {
  const firsts = new Map<Meaning, number>();
  const bindings = new Map<number, string>();
  names.program.words.forEach((word, i) => {
    if (!spellings.includes(word.text)) return;
    const meanings = names.meaningsOf(word);
    for (const meaning of meanings) if (!firsts.has(meaning)) firsts.set(meaning, i);
    bindings.set(i, meanings.map((meaning) => firsts.get(meaning)).join());
  });
  return bindings;
}

async function tokensOf({ names, preprocess }: Reading): Promise<string[]> {
  return spellingsOf(
    (await preprocess(names.program, [])).replace(/^#(?: \d|define|undef).*/gm, ''),
  );
}

/** Has Clang read the renamed program, which must be the same program but for the name. */
async function checkSameProgram(before: Reading, after: Reading, rename: Rename): Promise<void> {
  const { from, to } = rename;
  const [was, now] = [await tokensOf(before), await tokensOf(after)];
  const agrees = (token: string, i: number) =>
    token === now[i] || replaceWord(token, rename) === replaceWord(now[i] ?? '', rename);
  const changed = was.findIndex((token, i) => !agrees(token, i));
  if (changed >= 0 || was.length !== now.length) {
    const [old = '', next = ''] = [was[changed], now[changed]];
    if (old.includes(from) && old.replaceAll(from, to) === next.replaceAll(from, to)) {
      refuse(from, `a macro pastes it into ${old}`);
    }
    const macro = after.names
      .spelt(to)
      .find((word) => after.names.meaningsOf(word)[0]?.kind === 'macro');
    if (macro && before.names.spelt(to).length)
      refuse(from, `${to} is a macro, at ${where(after, macro)}`);
    refuse(
      from,
      `with the name ${to}, macros would give other code. One may paste the name together`,
    );
  }
  const [error] = errorsIn(after);
  if (error) refuse(from, `${to} clashes (${error.message})`);
  const [oldBindings, newBindings] = [before, after].map((one) => bindingsOf(one, [from, to]));
  for (const [index, binding] of oldBindings!) {
    if (newBindings!.get(index) === binding) continue;
    const word = before.names.program.words[index]!;
    refuse(
      from,
      `${to} clashes, and ${word.text} at ${where(before, word)} would mean something else`,
    );
  }
}

/** Where the old name stays outside the program: in a host's own code, or in the job's data. */
function notesOn(loaded: LoadedJob, jobText: string, meaning: Meaning, { from }: Rename): string[] {
  const node = meaning.kind === 'declared' ? meaning.node : undefined;
  if (meaning.kind === 'macro parameter' || (node && scopeOf(node))) return [];
  const mention = new RegExp(String.raw`(?<=^|\W|-D)${from}(?!\w)`, 'g');
  const used = loaded.sources.filter(isEmbedded);
  const strings = (path: string) =>
    used.flatMap(({ host, string }) => (host.path === path ? string : []));
  const notes = [...new Map(used.map(({ host }) => [host.path, host])).values()].flatMap((host) => {
    const outside = [...host.text.matchAll(mention)].find(
      ({ index }) => !stringAt(strings(host.path), index),
    );
    const place = outside && `${basename(host.path)}:${positionAt(host.text, outside.index).line}`;
    return place
      ? `${from} also stands at ${place}, outside this program, and was left as it is.`
      : [];
  });
  const isInJob = node?.kind === 'FieldDecl' && jobText.match(mention);
  return isInJob
    ? [...notes, `The job also has the word ${from}. If that is this field, change it.`]
    : notes;
}

/** Clang reads one unit, so a name that another unit or the job may share is left alone. */
function checkOtherUnits(job: LoadedJob, loaded: LoadedJob, meaning: Meaning, name: string): void {
  const node = meaning.kind === 'declared' ? meaning.node : undefined;
  const isLocal = meaning.kind === 'macro parameter' || (node && scopeOf(node));
  const units = unitsOf(job);
  const mention = new RegExp(String.raw`\b${name.replaceAll('$', '\\$')}\b`);
  const other = units
    .filter(({ map }) => !isLocal && units.length > 1 && map !== loaded.map)
    .flatMap(({ map }) => map.files)
    .find(({ text }) => mention.test(text));
  if (other) refuse(name, `${basename(other.path)} has it too, and is also compiled apart`);
  const isFurther = units.slice(1).some(({ map }) => map === loaded.map);
  const mayBeInJob = !isLocal || node?.kind === 'ParmVarDecl';
  if (isFurther && mayBeInJob && mention.test(JSON.stringify(job.job)))
    refuse(name, 'the job has it too, and follows only the names of its main program');
}

/** `job` is the request's own, where `reading` may be of another string of its host file. */
export async function renameWord(
  task: Task<NavigateRequest>,
  job: LoadedJob,
  reading: Reading,
  word: Word,
  to: string,
): Promise<Renaming> {
  const { request } = task;
  const { loaded, device } = reading;
  const rename = { from: word.text, to };
  const { meaning, words } = renamable(reading, word);
  if (to === word.text) return { edits: [], notes: [] };
  checkNewName(reading, meaning, rename);
  checkOtherUnits(job, loaded, meaning, word.text);

  const isJobs = loaded === job && !job.bare;
  const oldJob = isJobs ? new Documents(request.texts).read(job.file) : '';
  let jobText = oldJob;
  if (isJobs && meaning.kind === 'declared') {
    jobText = followDeclaration(jobText, job.job, meaning.node, rename);
    const byKernel = (source: string, i: number) =>
      job.sources.some((own) => isEmbedded(own) && own.string.variable === rename.from)
        ? []
        : { path: ['sources', i], value: followKernel(source, rename) };
    if (meaning.node.kind === 'FunctionDecl')
      jobText = applyJobEdits(jobText, job.job.sources.flatMap(byKernel));
  }
  const places = distinctPlaces(words.map((own) => placeOfWord(reading, own)));
  for (const path of places.flatMap(({ path }) => (path ? [path] : []))) {
    if (!isJobs) refuse(word.text, 'the build options, which other kernels share, have it too');
    jobText = followMacro(jobText, job.job, path, rename);
  }
  const edits = places.flatMap((place) => {
    if (!place.file) return [];
    const written = escapeEdit({ ...place, text: to } as TextEdit, loaded.sources);
    return written ?? refuse(word.text, `the string at line ${place.line} can't hold ${to}`);
  });

  const texts = { ...request.texts, ...(isJobs && { [job.file]: jobText }) };
  for (const [path, text] of Object.entries(filesOf(loaded))) {
    texts[path] = applyTextEdits(
      text,
      edits.filter(({ file }) => file === path),
    );
  }
  const renamed = loadJob({ request: { ...request, texts } });
  const first = edits.find(({ file }) => file === request.at.file) ?? request.at;
  await checkSameProgram(
    reading,
    await read(task, programAt(renamed, first, texts), device),
    rename,
  );
  const notes = notesOn(loaded, oldJob, meaning, rename);
  return { edits, notes, job: jobText === oldJob ? undefined : jobText };
}

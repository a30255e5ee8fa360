import { sourceName, splitSourceName } from '../../../shared/embedded/names';
import { applyJobEdits, renameKey } from '../../../shared/job/edit';
import { isRecord, valueAt } from '../../../shared/job/json';
import { kernelPaths, launchesOf } from '../../../shared/job/launches';
import type { Job } from '../../../shared/job/schema';
import { fail, type JobEdit, type JobPath } from '../../../shared/problem';
import { listOf } from '../../../shared/text/quote';
import { isKernel, type Node } from '../../clang/tree';

export interface Rename {
  readonly from: string;
  readonly to: string;
}

/** A whole word of C, outside the `${…}` of a job's macro. `-DNAME` has the word too. */
export const replaceWord = (text: string, { from, to }: Rename): string =>
  text.replace(new RegExp(String.raw`\$\{[^}]*\}|(?<=^|\W|-[DU])${from}(?!\w)`, 'g'), (match) =>
    match === from ? to : match,
  );

/** A reference that stands in for the job's kernel gets the same arguments, by the same names. */
function refuseIfShared(job: Job, kernel: string, name: string): void {
  const standIns = Object.values(job.expect ?? {}).flatMap(({ reference }) =>
    typeof reference === 'string' ? reference : [],
  );
  const launches = launchesOf(job.steps).filter(
    ({ step }) => valueAt(step.args, [name]) !== undefined,
  );
  const sharing = [...standIns, ...launches.map(({ step }) => step.kernel)];
  if (!standIns.length || !launches.length || !sharing.includes(kernel)) return;
  const kernels = listOf([...new Set(sharing)], 'and');
  fail(
    'input',
    `${name} can't be renamed: the job gives ${kernels} one argument by that name. List its "args" by position first.`,
  );
}

/** The job's text once a kernel, one of its parameters or a type has another name. */
export function followDeclaration(text: string, job: Job, node: Node, rename: Rename): string {
  const { from, to } = rename;
  const naming = (kernel?: string) => kernelPaths(job).filter((at) => valueAt(job, at) === kernel);
  if (node.kind === 'ParmVarDecl' && node.parent && isKernel(node.parent)) {
    refuseIfShared(job, node.parent.name!, from);
    const lists = naming(node.parent.name).map((path) => [...path.slice(0, -1), 'args']);
    const named = lists.filter((path) => isRecord(valueAt(job, path)));
    return named.reduce((renamed, path) => renameKey(renamed, [...path, from], to), text);
  }
  const edits: JobEdit[] = [];
  if (node.kind === 'FunctionDecl' && isKernel(node)) {
    edits.push(...naming(from).map((path) => ({ path, value: to })));
  }
  const tag = { TypedefDecl: '', RecordDecl: `${node.operator} `, EnumDecl: 'enum ' }[
    node.kind as string
  ];
  for (const [name, { type }] of tag === undefined ? [] : Object.entries(job.buffers ?? {})) {
    const isSame = type.trim().replace(/\s+/g, ' ') === tag + from;
    if (isSame) edits.push({ path: ['buffers', name, 'type'], value: tag + to });
  }
  return applyJobEdits(text, edits);
}

/** A job's source that names a string by its kernel. */
export const followKernel = (source: string, { from, to }: Rename): string => {
  const { file, name } = splitSourceName(source);
  return name === from ? sourceName(file, to) : source;
};

/** The job's text with a word changed in its options or in one of its defines. */
export function followMacro(text: string, job: Job, path: JobPath, rename: Rename): string {
  const value = valueAt(job, path);
  const edits = typeof value === 'string' ? [{ path, value: replaceWord(value, rename) }] : [];
  const edited = applyJobEdits(text, edits);
  return path[0] === 'defines'
    ? renameKey(edited, path, replaceWord(`${path[1]}`, rename))
    : edited;
}

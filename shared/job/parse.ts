import type { Node } from 'jsonc-parser';
import {
  fail,
  problem,
  ProblemError,
  problemsOf,
  type JobPath,
  type Place,
  type Problem,
} from '../problem';
import { explainAll } from './explain';
import { descend, placeOf, readJson, treeOf, valueAt } from './json';
import { checkPrograms } from './programs';
import { JOB_VERSION, jobSchema } from './schema';
import { checkShapes } from './shapes';

function placeFinder(text: string, file: string) {
  let tree: Node | undefined;
  return (path: JobPath, atKey = false): Place => {
    tree ??= treeOf(text)!;
    const { node } = descend(tree, path);
    const key = node.parent?.type === 'property' ? node.parent.children![0] : undefined;
    // Of a value that spans lines only the bracket could be marked, so its key stands for it.
    const tall = text.slice(node.offset, node.offset + node.length).includes('\n');
    const marked = key && (atKey || tall) ? key : node;
    return { file, ...placeOf(text, marked.offset, marked.length) };
  };
}

/** Reads a job file. Throws a `ProblemError` that names the place and the cause of each mistake. */
export function parseJob(text: string, file: string) {
  const value = readJson(text, file);
  if (value === undefined) {
    const message = 'The job file is empty. A job needs "version", "sources" and "steps".';
    fail('input', message, { file, line: 1, column: 1 });
  }
  const find = placeFinder(text, file);
  const version = valueAt(value, ['version']);
  if (typeof version === 'number' && version > JOB_VERSION) {
    const message = `This job has format version ${version}, and this CL Workbench reads up to version ${JOB_VERSION}. Update CL Workbench to open it.`;
    fail('input', message, { path: ['version'], ...find(['version']) });
  }
  const result = jobSchema.safeParse(value);
  if (!result.success) {
    const problems = explainAll(value, [], result.error.issues).map(({ message, path, atKey }) =>
      problem('input', message, { path, ...find(path, atKey) }),
    );
    throw new ProblemError(problems.sort((a, b) => a.line! - b.line! || a.column! - b.column!));
  }
  /** Gives a problem that has a `path` but no line the place of that path in the file. */
  const locate = (found: Problem): Problem =>
    found.line || !found.path ? found : { ...found, ...find(found.path) };
  try {
    checkPrograms(result.data);
    checkShapes(result.data);
  } catch (error) {
    throw new ProblemError(problemsOf(error).map(locate));
  }
  return { job: result.data, locate };
}

import { compileExpression, interpolate } from '../../shared/expression/compile';
import { scopeOf, type Scope } from '../../shared/expression/scope';
import { withGpu } from '../../shared/job/gpu';
import type { Job } from '../../shared/job/schema';
import { takesMemory } from '../../shared/kernel';
import { problem, type JobPath, type Problem } from '../../shared/problem';
import { quote } from '../../shared/text/quote';
import { nearest } from '../../shared/text/suggest';
import { builtinType } from '../../shared/types/builtin';
import { mentionsOf, type Mention } from './meanings';
import { argumentAt, countersAt, isName, keysOf, NAMES, type JobAndKernels } from './names';
import { preview } from './preview';
import { laterSizes } from './scope';

const LACKS = {
  buffer: 'The job has no buffer',
  kernel: 'The program has no kernel',
  queue: 'The job has no queue',
  event: 'No step has the id',
  userEvent: 'No step creates the user event',
};

function unknown(lack: string, name: string, known: string[], path: JobPath, fixable = true) {
  if (known.includes(name)) return [];
  const meant = nearest(name, known);
  const message = `${lack} ${quote(name)}.${meant ? ` Did you mean "${meant}"?` : ''}`;
  const fixes = meant && fixable ? [{ title: `Use ${meant}`, job: [{ path, value: meant }] }] : [];
  return [problem('input', message, { path, fixes })];
}

/** A scope with the right names and no values, in which an expression compiles if it is sound. */
function namesInScope({ job }: JobAndKernels, { path, meaning }: Mention): Scope {
  const index = path.at(-1) === 'expr' ? ['i'] : [];
  const params = keysOf(withGpu(job as Job, false), 'params');
  const names = [...params, ...countersAt(job, path), ...index];
  const scope = scopeOf(Object.fromEntries(names.map((name) => [name, () => 0])), laterSizes(job));
  const element = (name: string) => (keysOf(job, 'buffers').includes(name) ? () => 0 : undefined);
  return meaning === 'formula' || path[0] === 'steps' || path.includes('reference')
    ? { ...scope, element }
    : scope;
}

/** What is wrong with the names and expressions of a job, as far as shows without running it. */
export function nameProblems(context: JobAndKernels): Problem[] {
  const { job, kernels } = context;
  const lists = new Map<string, string[]>();
  function lookUp(kind: keyof typeof LACKS, { text, path }: Mention) {
    if (!lists.has(kind)) lists.set(kind, NAMES[kind](context));
    return unknown(LACKS[kind], text, lists.get(kind)!, path);
  }

  function check(mention: Mention): Problem[] {
    const { meaning, path, text } = mention;
    // Only the compiler knows every type, and the constants of an enum.
    if (meaning === 'type' || meaning === 'value') return [];
    if (isName(meaning))
      return meaning === 'kernel' && !kernels.length ? [] : lookUp(meaning, mention);
    if (meaning === 'argument') {
      const arg = argumentAt(context, path);
      if (arg && takesMemory(arg)) return lookUp('buffer', mention);
      if (arg?.kind !== 'value' || !builtinType(arg.type)) return [];
    }
    const compile = meaning === 'template' ? interpolate : compileExpression;
    const { error } = preview(() => void compile(text, namesInScope(context, mention)));
    return error ? [problem('input', error, { path })] : [];
  }

  const buffers = keysOf(job, 'buffers');
  return [
    ...mentionsOf(job).flatMap(check),
    ...keysOf(job, 'expect').flatMap((name) =>
      unknown(LACKS.buffer, name, buffers, ['expect', name], false),
    ),
  ];
}

/** Those of `found` about a value for which nothing is reported yet. */
export function withoutRepeats(found: readonly Problem[], reported: readonly Problem[]): Problem[] {
  const taken = new Set(reported.map(({ path }) => path?.join()));
  return found.filter(({ path }) => !taken.has(path?.join()));
}

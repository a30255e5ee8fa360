import { programOf, unqualified } from '../../shared/kernel';
import { fail, problem, ProblemError } from '../../shared/problem';
import { bodyOf, isKernel, type Node } from '../clang/tree';
import { LAUNCH_WORDS, type KernelPlan, type ProgramPlan } from './layout';
import type { Code, Probe } from './probe';
import type { FlatProgram } from './program/flatten';
import { rewriteExpression } from './rewriter/expressions';
import { asFunction, asKernel, rewriteBody } from './rewriter/functions';
import { runtimeOf } from './rewriter/runtime';
import { rewriteStatement } from './rewriter/statements';
import { Writer } from './rewriter/writer';
import { Subject, type Wording } from './subject';

const manual = 'checking.md#what-the-probes-cant-do';

const contains = ({ begin, end }: Node, line: number) => begin!.line <= line && line <= end!.line;

/** The tree has holes where Clang found errors. Only those in functions that don't run are harmless. */
function refuseErrors({ flat, graph }: Subject): void {
  const { declarations, diagnostics } = flat.analysis;
  const unused = declarations.filter((node) => bodyOf(node) && !graph.functions.includes(node));
  const error = diagnostics.find(
    ({ level, place }) =>
      level === 'error' && !unused.some((node) => contains(node, place?.line ?? 0)),
  );
  if (!error) return;
  const message = `Clang can't read this, though the driver can: ${error.message}`;
  const place = error.place && flat.placeAt(error.place.line, error.place.column);
  const hints = ["Probes are put in by Clang, which lacks some vendors' own functions."];
  throw new ProblemError([problem('build', message, { ...place, hints, manual })]);
}

/** The kernels of these names, and all that they call. A job's programs share their `wordings`. */
export function subjectOf(
  flat: FlatProgram,
  names: readonly string[],
  wordings: Wording[] = [],
): Subject {
  const kernels = [...new Set(names)].map(
    (name) =>
      flat.analysis.kernels.find((kernel) => kernel.name === unqualified(name)) ??
      fail('build', `Clang finds no body for the kernel ${name}, though the driver does.`),
  );
  const subject = new Subject(flat, kernels, programOf(names[0] ?? ''), wordings);
  refuseErrors(subject);
  const { recursion, callees } = subject.graph;
  if (recursion) {
    const message = 'This call is recursive, which OpenCL C forbids.';
    fail('build', message, { ...flat.placeOf(recursion), manual });
  }
  const nested = [...callees]
    .filter(isKernel)
    .flatMap((kernel) => subject.givenTo(kernel))
    .find(({ kind }) => kind === 'VarDecl');
  if (nested) {
    const message = `A kernel that another calls declares the __local variable ${nested.name}. OpenCL leaves it to each driver what that means, so it can't be followed.`;
    fail('build', message, { ...flat.placeOf(nested), manual });
  }
  return subject;
}

/** The user's program with its functions cut down to declarations, which our types refer to. */
function declarationsOf({ flat, graph }: Subject): Code {
  const blocks = graph.nodesOf().some(({ kind }) => kind === 'BlockExpr');
  const cut = flat.analysis.declarations.filter((node) => !blocks || isKernel(node));
  let [text, at] = ['', 0];
  for (const body of cut.flatMap((node) => bodyOf(node) ?? [])) {
    const [start, end] = flat.span(body);
    text += `${flat.text.slice(at, start)};`;
    at = end;
  }
  return text + flat.text.slice(at);
}

/** The pragmas that held where a function was defined. */
function pragmasFor({ flat }: Subject, { begin }: Node): Code {
  const earlier = flat.text.slice(0, begin!.offset);
  const contracts = earlier.match(/^\s*#\s*pragma\s+\w+\s+FP_CONTRACT.*/gm);
  return contracts?.at(-1) ?? '';
}

/** Our text has warnings, and needs the `static` of OpenCL C 1.2. */
const optionsOf = ({ flat }: Subject): string[] => [
  ...flat.options.filter((option) => !/^(?:-Werror|-w|-cl-std=CL1\.[01])$/i.test(option)),
  '-w',
];

/** The subject's program with the probes in it. Each kernel takes some more arguments. */
export function rewrite(subject: Subject, probes: readonly Probe[]): ProgramPlan {
  const { graph, flat } = subject;
  const writer = new Writer(subject, probes, rewriteExpression, rewriteStatement);
  const kernels: Record<string, KernelPlan> = {};
  const functions = graph.functions.flatMap((definition) => {
    const body = rewriteBody(writer, definition);
    const texts = graph.callees.has(definition) ? [asFunction(writer, body)] : [];
    if (graph.kernels.includes(definition)) {
      const { text, plan } = asKernel(writer, body);
      kernels[subject.nameOf(definition)] = plan;
      texts.push(text);
    }
    return [pragmasFor(subject, definition), ...texts];
  });

  const libraries = probes.map((probe) => probe.library?.() ?? '');
  const words = {
    launchWords: [...LAUNCH_WORDS, ...probes.flatMap((probe) => probe.launchWords ?? [])],
    regionWords: probes.flatMap((probe) => probe.regionWords ?? []),
  };
  const given = Object.values(kernels).map(({ regions }) => regions.length);
  const runtime = runtimeOf({
    ...words,
    probes,
    known: writer.looksUp ? Math.max(1, ...given) : 0,
    hasGlobals: flat.analysis.declarations.some(({ type }) => type?.space === 'global'),
  });
  const bytes = [declarationsOf(subject), runtime, ...libraries, ...functions].join('\n');
  return {
    ...words,
    text: Buffer.from(bytes, 'latin1').toString(),
    options: optionsOf(subject),
    kernels,
    buffers: probes.flatMap((probe) => Object.keys(probe.buffers ?? {})),
  };
}

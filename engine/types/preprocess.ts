import { directiveOf, withoutComments } from '../../shared/c/lexer';
import { Expander } from '../../shared/c/macros';

/** A program's text, with the text of each header under the name that includes it. */
export interface SourceSet {
  readonly text: string;
  readonly headers: Readonly<Record<string, string>>;
}

const CONDITIONAL = /^(?:if|ifdef|ifndef|elif|else)$/;
const BRANCH = 'clwb_branch_';
/** Names that a driver may define by itself. */
const PREDEFINED = /^(_|cl_|CL[KA-Z]*_|M_|FP_|NULL$|(FLT|DBL|HALF)_|[A-Z]+_(MAX|MIN|BIT)$)/;
const MAX_INCLUDE_DEPTH = 64;
const MAX_LINES = 2_000_000;

export const branchMacro = (branch: number): string => BRANCH + branch;

export interface MarkedSource extends SourceSet {
  readonly branches: number;
}

/** Has each branch of each `#if` define a macro, by which the compiler can say which it took. */
export function markBranches({ text, headers }: SourceSet): MarkedSource {
  let branches = 0;
  const mark = (file: string) =>
    withoutComments(file).replace(/.+/g, (line) =>
      CONDITIONAL.test(directiveOf(line).name)
        ? `${line}\n#define ${branchMacro(branches++)}`
        : line,
    );
  return {
    text: mark(text),
    headers: Object.fromEntries(Object.entries(headers).map(([name, file]) => [name, mark(file)])),
    branches,
  };
}

/**
 * Gives an expander the lines that the compiler sees, with the headers in place. `taken` holds the
 * compiler's own branches. Without it, a condition is guessed where need be.
 */
export function preprocess(source: MarkedSource, taken?: ReadonlySet<number>) {
  const expander = new Expander();
  const { macros } = expander;
  const valueOf = (text: string) => macros.get(text)?.body.join('') ?? text;
  const [seen, includedOnce] = [new Set<string>(), new Set<string>()];
  let guessed = false;
  let budget = MAX_LINES;

  const holds = (directive: string, test: string, branch: number): boolean => {
    if (directive === 'else') return true;
    const [, not, name] = directive.endsWith('def')
      ? [test, directive === 'ifndef', test]
      : (/^(!?)\s*defined\s*\(?\s*(\w+)\s*\)?$/.exec(test) ?? []);
    if (name && (macros.has(name) || !PREDEFINED.test(name))) return macros.has(name) !== !!not;
    if (taken) return taken.has(branch);
    guessed = true;
    return name ? !not : valueOf(test) !== '0';
  };

  const read = (file: string, depth: number) => {
    const lines = (depth ? source.headers[file]! : source.text).split(/\r\n?|\n/);
    const open: { active: boolean; settled: boolean }[] = [];
    seen.add(file);
    budget -= lines.length;
    lines.forEach((line, i) => {
      const { name: directive, operand: rest } = directiveOf(line);
      const active = open.at(-1)?.active ?? true;
      if (CONDITIONAL.test(directive)) {
        const settled = directive.startsWith('if') ? !active : (open.pop()?.settled ?? true);
        const chosen = !settled && holds(directive, rest, Number(lines[i + 1]?.split(BRANCH)[1]));
        open.push({ active: chosen, settled: settled || chosen });
      } else if (directive === 'endif') {
        open.pop();
      } else if (active && (directive === 'include' || directive === 'import')) {
        const header = rest.slice(1, -1);
        if (directive === 'import' && seen.has(header)) includedOnce.add(header);
        const fresh = Object.hasOwn(source.headers, header) && !includedOnce.has(header);
        if (directive === 'import') includedOnce.add(header);
        if (fresh && depth < MAX_INCLUDE_DEPTH && budget > 0) read(header, depth + 1);
      } else if (active && !rest.startsWith(BRANCH)) {
        if (directive === 'pragma' && rest === 'once') includedOnce.add(file);
        expander.read(line);
      }
    });
  };
  read('', 0);
  return { expander, guessed };
}

import type { Section } from '../../../shared/c/document';
import { directiveOf, endOf, indexBefore, isCode, type Token } from '../../../shared/c/lexer';
import type { Declarator, Node, Span, Type } from '../../../shared/c/tree';
import { baseOf, isDeclarator, isKernel } from '../../../shared/c/walk';
import type { Declared, SymbolKind } from '../../../shared/language/model';

/** A declaration, and where it is. Its positions count from the start of its section. */
export interface Found extends Declared {
  readonly path: string;
  readonly section: Section;
  /** The type that its pointers and arrays lead to: `float4`, `struct Body`. */
  readonly type?: string;
  /** Where a local name is visible. */
  readonly scope?: Span;
  readonly fields?: readonly Found[];
  /** It is a function's prototype. */
  readonly forward?: boolean;
}

const MAX_MACRO_SHOWN = 400;
const MAX_VALUE_TOKENS = 20;
const HOLDS_STATEMENTS = ['block', 'declaration', 'if', 'loop', 'do'];

function macroOf(token: Token): Omit<Declared, 'fields'>[] {
  const { name, operand, word } = directiveOf(token.text);
  if (name !== 'define' || !word) return [];
  const whole = `#define ${operand}`;
  const signature = whole.length > MAX_MACRO_SHOWN ? `${whole.slice(0, MAX_MACRO_SHOWN)}…` : whole;
  const offset = token.start + token.text.lastIndexOf(operand);
  return [{ name: word, kind: 'macro', offset, span: [token.start, endOf(token)], signature }];
}

/** On one line, with nothing inside braces. */
function print(tokens: readonly Token[]): string {
  let [printed, depth] = ['', 0];
  tokens.forEach(({ text, start }, i) => {
    const gap = i && start > endOf(tokens[i - 1]!) ? ' ' : '';
    if (!depth) printed += gap + (text === '{' ? '{…}' : text);
    depth += Number(text === '{') - Number(text === '}');
  });
  return printed.replaceAll('( ', '(');
}

/** All that a section declares, on both sides of an `#if`. Fields are inside their structs. */
export function symbolsOf(section: Section, path: string): Found[] {
  const found: Found[] = [];
  const code = section.tokens.filter(isCode);
  const tokensIn = ([start, end]: Span) =>
    code.slice(indexBefore(code, start) + 1, indexBefore(code, end) + 1);
  /** The names of one declaration share these, so its type is read once. */
  const types = new Map<Type, [lead: string, fields?: Found[]]>();

  function symbolOf(node: Declarator, kind: SymbolKind): Found {
    const { text: name, offset, qualifiers, written } = node;
    const base = baseOf(node.type);
    const [lead, fields] = types.get(base) ?? [print(tokensIn(written[0])), define(base)];
    types.set(base, [lead, fields]);
    const [own, whole] = [tokensIn(written[1]), tokensIn([written[1][0], node.end])];
    const isConstant = kind === 'enumerator' || qualifiers.some((word) => word.includes('const'));
    const shown = isConstant && whole.length - own.length < MAX_VALUE_TOKENS ? whole : own;
    const signature = `${lead} ${print(shown)}`.trim();
    const span = [node.start, node.end] as const;
    return { path, section, name, kind, offset, span, signature, type: base.name, fields };
  }

  /** Notes the tag and the constants of a type that has a body, and gives its fields. */
  function define(base: Type): Found[] | undefined {
    if (!('members' in base)) return undefined;
    const { name: type, members, tag, span } = base;
    const fields = base.kind === 'struct' ? members.map((node) => symbolOf(node, 'field')) : [];
    if (base.kind === 'enum') for (const node of members) found.push(symbolOf(node, 'enumerator'));
    const struct = { path, section, kind: 'struct', span, signature: type, type, fields } as const;
    if (tag) found.push({ ...struct, name: tag.text, offset: tag.start });
    return fields;
  }

  /** `until` is where the scope ends. There is none at file level. */
  function visit(node: Node, until?: number, kind: SymbolKind = 'variable', body?: Node): void {
    if (node.op === 'function') {
      visit(node.args[0]!, until, kind, node.args[1]);
      visit(node.args[1]!);
    } else if (HOLDS_STATEMENTS.includes(node.op)) {
      for (const child of node.args) visit(child, node.op === 'block' ? node.end : until);
    } else if (isDeclarator(node) && !node.parameters) {
      const symbol = symbolOf(node, node.qualifiers.includes('typedef') ? 'type' : kind);
      if (node.text) found.push(Object.assign(symbol, until && { scope: [node.offset, until] }));
    } else if (isDeclarator(node) && node.parameters && node.text && !until) {
      const { end } = body ?? node;
      const symbol = symbolOf(node, isKernel(node) ? 'kernel' : 'function');
      found.push(Object.assign(symbol, { forward: !body, span: [node.start, end] }));
      for (const parameter of node.parameters) visit(parameter, end, 'parameter');
    }
  }

  for (const node of section.tree.args) visit(node);
  for (const macro of section.tokens.flatMap(macroOf)) found.push({ ...macro, path, section });
  return found.sort((a, b) => a.offset - b.offset);
}

import type { Analysis } from '../../clang/analysis';
import { bodyOf, nodesIn, type Node, type Token } from '../../clang/tree';
import type { Turns } from './branches';
import type { ProgramWords, Word } from './program-words';

/** One thing that words can mean. */
export type Meaning =
  /** Its first declaration. */
  | { readonly kind: 'declared'; readonly node: Node }
  /** All the definitions of one name, in any branch. */
  | { readonly kind: 'macro'; readonly definitions: readonly Word[] }
  | { readonly kind: 'macro parameter'; readonly word: Word }
  | { readonly kind: 'built-in' };

const DECLARES =
  /^(?:(?:Function|ParmVar|Var|Record|Field|Enum|EnumConstant|Typedef)Decl|LabelStmt)$/;
const SCOPES = /^(?:CompoundStmt|ForStmt|FunctionDecl)$/;

const fileOf = ({ file }: Token): string => file.replace(/^(?:\.[\\/])+/, '');
const keyOf = (token: Token): string => `${fileOf(token)}:${token.offset}`;

/** The token with the name that a node declares or uses. */
export function nameTokenOf(node: Node) {
  if (node.kind === 'DeclRefExpr' || node.kind === 'LabelStmt') return node.begin;
  if (/^(?:MemberExpr|ExtVectorElementExpr)$/.test(node.kind)) return node.end;
  return DECLARES.test(node.kind) ? node.at : undefined;
}

type Namespace = 'member' | 'tag' | 'label' | 'ordinary';

function namespaceOf({ kind }: Node): Namespace {
  if (kind === 'FieldDecl') return 'member';
  if (kind === 'LabelStmt') return 'label';
  return kind === 'RecordDecl' || kind === 'EnumDecl' ? 'tag' : 'ordinary';
}

function namespaceAfter(previous: string): Namespace {
  if (previous === '.' || previous === '->') return 'member';
  if (previous === 'goto') return 'label';
  return /^(?:struct|union|enum)$/.test(previous) ? 'tag' : 'ordinary';
}

/** The block or function outside which a declaration can't be seen. None at file level. */
export function scopeOf(declared: Node): Node | undefined {
  const scopes = declared.kind === 'LabelStmt' ? /^FunctionDecl$/ : SCOPES;
  let scope = declared.parent;
  while (scope && !scopes.test(scope.kind)) scope = scope.parent;
  return scope;
}

export const holds = ({ begin, end }: Node, token: Token): boolean =>
  !!begin &&
  !!end &&
  fileOf(begin) === fileOf(token) &&
  begin.offset <= token.offset &&
  token.offset <= end.offset;

function push<Key, Value>(map: Map<Key, Value[]>, key: Key, value: Value): void {
  if (!map.get(key)?.push(value)) map.set(key, [value]);
}

/**
 * What each word of a program means. Clang's tree binds the names in expressions and declarations.
 * It has no nodes for macros, the names of types or designators, so those are looked up by scope.
 */
export class Names {
  private readonly words = new Map<string, Word[]>();
  /** By the token where their name is written, and by that name. */
  private readonly nodesAt = new Map<string, Node[]>();
  private readonly nodesNamed = new Map<string, Node[]>();
  private readonly lists: Node[] = [];
  private readonly meanings = new Map<unknown, Meaning>();

  constructor(
    readonly program: ProgramWords,
    readonly turns: Turns,
    declarations: Analysis['declarations'],
  ) {
    for (const word of program.words) push(this.words, word.text, word);
    for (const node of declarations.flatMap(nodesIn)) {
      if (node.kind === 'InitListExpr') this.lists.push(node);
      const token = node.name ? nameTokenOf(node) : undefined;
      if (!token) continue;
      push(this.nodesAt, keyOf(token.spelling ?? token), node);
      push(this.nodesNamed, node.name!, node);
    }
  }

  spelt(name: string): readonly Word[] {
    return this.words.get(name) ?? [];
  }

  isActive(word: Word): boolean {
    const { segments } = this.program;
    // A condition is read where the text before it is, or where it is the #else of one that is.
    const isCondition = word.directive && /^(?:el)?if/.test(word.directive.name);
    const before = isCondition ? segments[segments.indexOf(word.segment) - 1] : undefined;
    return this.turns.has(word.segment) || (!!before && this.turns.has(before));
  }

  /** One for each time that a macro uses the word. */
  nodesOf(word: Word): Node[] {
    return (this.nodesAt.get(keyOf(word)) ?? []).filter(({ name }) => name === word.text);
  }

  /** A word in a macro's body may mean another thing at each use. */
  meaningsOf(word: Word): Meaning[] {
    const { directive, text } = word;
    const parameter = directive?.parameters?.find((candidate) => candidate.text === text);
    if (parameter && word !== directive!.words[0]) {
      return [this.once(parameter, () => ({ kind: 'macro parameter', word: parameter }))];
    }
    const macro = this.macro(text);
    const inBody = directive?.name === 'define' && word !== directive.words[0];
    if (directive && !inBody && directive.name !== 'pragma') return macro ? [macro] : [];

    const bound = this.nodesOf(word).map((node) => this.meaningOfNode(node));
    if (bound.length) return [...new Set(bound)];
    if (macro?.definitions.some((definition) => this.isActive(definition))) return [macro];
    const found = this.lookUp(word);
    return found ? [this.meaningOfNode(found)] : macro ? [macro] : [];
  }

  wordsOf(name: string, meaning: Meaning): Word[] {
    return this.spelt(name).filter((word) => this.meaningsOf(word).includes(meaning));
  }

  /** Its declarations and uses in the tree, also those whose name a macro pastes together. */
  usesOf(name: string, meaning: Meaning): Node[] {
    return (this.nodesNamed.get(name) ?? []).filter((node) => this.meaningOfNode(node) === meaning);
  }

  declarationsNamed(name: string): Node[] {
    return (this.nodesNamed.get(name) ?? []).filter(({ kind }) => DECLARES.test(kind));
  }

  /** The tokens that define what a word means. For a function, that is where its body is. */
  definitionsOf(word: Word): Token[] {
    return this.meaningsOf(word).flatMap((meaning): readonly Token[] => {
      if (meaning.kind === 'macro') return this.definitionsInForce(word, meaning.definitions);
      if (meaning.kind !== 'declared') return meaning.kind === 'built-in' ? [] : [meaning.word];
      const all = this.usesOf(word.text, meaning).filter(({ kind }) => DECLARES.test(kind));
      const isFull = (node: Node) =>
        node.kind === 'FunctionDecl' ? bodyOf(node) : node.children.length;
      return [this.writtenAt(all.find(isFull) ?? meaning.node)];
    });
  }

  /** Where a node's name is written. For a name that is pasted together, the macro's use. */
  writtenAt(node: Node): Token {
    return this.isPasted(node)
      ? nameTokenOf(node)!
      : (nameTokenOf(node)!.spelling ?? nameTokenOf(node)!);
  }

  isPasted(node: Node): boolean {
    const spelling = nameTokenOf(node)?.spelling;
    return !!spelling && !this.program.files.some(({ name }) => name === fileOf(spelling));
  }

  private definitionsInForce(word: Word, definitions: readonly Word[]): readonly Word[] {
    if (definitions.includes(word)) return [word];
    const turnOf = ({ segment }: Word) => this.turns.get(segment) ?? Infinity;
    const active = definitions.filter((definition) => this.isActive(definition));
    const earlier = active.filter((definition) => turnOf(definition) <= turnOf(word));
    const latest = earlier.sort((a, b) => turnOf(b) - turnOf(a)).slice(0, 1);
    return [latest, active, definitions].find(({ length }) => length)!;
  }

  private once<Made extends Meaning>(key: unknown, make: () => Made): Made {
    if (!this.meanings.has(key)) this.meanings.set(key, make());
    return this.meanings.get(key) as Made;
  }

  private macro(name: string) {
    const macro = this.once(`#${name}`, () => {
      const defines = (word: Word) =>
        word.directive?.name === 'define' && word.directive.words[0] === word;
      return { kind: 'macro' as const, definitions: this.spelt(name).filter(defines) };
    });
    return macro.definitions.length ? macro : undefined;
  }

  private meaningOfNode(node: Node): Meaning {
    while (node.target) node = node.target;
    if (!DECLARES.test(node.kind)) return this.once(node.name, () => ({ kind: 'built-in' }));
    return this.once(node, () => ({ kind: 'declared', node }));
  }

  /** The declaration that C's scopes give a word. */
  private lookUp(word: Word): Node | undefined {
    const namespace = namespaceAfter(word.previous);
    const named = this.declarationsNamed(word.text).filter(
      (node) => namespaceOf(node) === namespace,
    );
    if (namespace === 'member') return named.length > 1 ? this.designated(word, named) : named[0];
    const inScope = named.filter((node) => {
      const scope = scopeOf(node);
      const isEarlier = namespace === 'label' || nameTokenOf(node)!.offset <= word.offset;
      return scope && isEarlier && holds(scope, word);
    });
    return inScope.at(-1) ?? named.find((node) => !scopeOf(node));
  }

  /** The field of the innermost list around `.name = …` whose struct has one. */
  private designated(word: Word, fields: readonly Node[]): Node | undefined {
    const structs = this.lists.flatMap((list) =>
      holds(list, word) && list.type?.kind === 'record' ? (list.type.declaration ?? []) : [],
    );
    return structs.flatMap((struct) => fields.filter(({ parent }) => parent === struct)).at(-1);
  }
}

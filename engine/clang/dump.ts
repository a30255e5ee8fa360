import type { Node, Position, Token } from './tree';
import { TypeReader, unnamedAt, type Type } from './types';

interface JsonToken {
  offset?: number;
  file?: string;
  line?: number;
  col: number;
  tokLen: number;
  isMacroArgExpansion?: boolean;
}
type JsonPosition = JsonToken & { spellingLoc?: JsonToken; expansionLoc?: JsonToken };

interface JsonNode {
  id?: string;
  kind?: string;
  loc?: JsonPosition;
  range?: { begin: JsonPosition; end: JsonPosition };
  name?: string;
  type?: { qualType: string };
  argType?: { qualType: string };
  opcode?: string;
  castKind?: string;
  tagUsed?: string;
  isArrow?: boolean;
  isPostfix?: boolean;
  isInvalid?: boolean;
  inline?: boolean;
  init?: string;
  storageClass?: Node['storage'];
  completeDefinition?: boolean;
  value?: string | number | boolean;
  referencedDecl?: JsonNode;
  referencedMemberDecl?: string;
  previousDecl?: string;
  ownedTagDecl?: JsonNode;
  inner?: JsonNode[];
  /** Has the children of a list that leaves some of an array out, after the filler. */
  array_filler?: JsonNode[];
}

type Draft = { -readonly [Key in keyof Node]: Node[Key] };

/** Each top-level declaration stands at this depth of indentation. */
const OPENS = '\n    {';
const CLOSES = '\n    }';

/**
 * Reads `-ast-dump=json` as it arrives, one declaration at a time. The whole is about 10 kB for each
 * line of source, most of it indentation, and is never held.
 */
export class DumpReader {
  /** Those of the program's own files. */
  readonly declarations: Node[] = [];
  private readonly types = new TypeReader();
  private readonly byId = new Map<string, Node>();
  private pieces: string[] | undefined;
  private rest = '';
  /** The dump leaves these out where they repeat, so every position must be read, in order. */
  private file = '';
  private line = 0;

  constructor(
    private readonly textOf: (token: Token) => string | undefined,
    private readonly isOwn: (file: string) => boolean,
  ) {}

  add(chunk: string): void {
    let text = this.rest + chunk;
    for (;;) {
      const found = text.indexOf(this.pieces ? CLOSES : OPENS);
      if (found < 0) break;
      if (this.pieces) this.declare(`{${this.pieces.join('')}${squeeze(text.slice(0, found))}}`);
      this.pieces = this.pieces ? undefined : [];
      text = text.slice(found + OPENS.length);
    }
    const cut = Math.max(text.lastIndexOf('\n'), 0);
    this.pieces?.push(squeeze(text.slice(0, cut)));
    this.rest = text.slice(cut);
  }

  private declare(json: string): void {
    const node = this.node(JSON.parse(json) as JsonNode, undefined, []);
    if (node.at && this.isOwn(node.at.file)) this.declarations.push(node);
  }

  private token({ offset, file, line, col, tokLen }: JsonToken): Token | undefined {
    if (offset === undefined) return undefined;
    this.file = file ?? this.file;
    this.line = line ?? this.line;
    return { file: this.file, offset, length: tokLen, line: this.line, column: col };
  }

  private position(json: JsonPosition | undefined): Position | undefined {
    if (!json?.expansionLoc) return json && this.token(json);
    const spelling = this.token(json.spellingLoc!);
    const token = this.token(json.expansionLoc);
    return token && { ...token, spelling, argument: json.expansionLoc.isMacroArgExpansion };
  }

  private node(json: JsonNode, parent: Node | undefined, scope: (() => void)[]): Node {
    const { kind = 'Absent', referencedDecl } = json;
    const node: Draft = {
      kind,
      parent,
      children: [],
      at: this.position(json.loc),
      begin: this.position(json.range?.begin),
      end: this.position(json.range?.end),
      name: json.name ?? referencedDecl?.name,
      type: json.type && this.types.of(json.type.qualType),
      operator: json.opcode ?? json.castKind ?? json.tagUsed,
      value: json.value?.toString(),
      target: this.byId.get(
        referencedDecl?.id ?? json.referencedMemberDecl ?? json.previousDecl ?? '',
      ),
    };
    if (json.isPostfix) node.postfix = true;
    if (json.argType) node.operand = this.types.of(json.argType.qualType);
    if (kind === 'MemberExpr') node.operator = json.isArrow ? '->' : '.';
    if (kind === 'ExtVectorElementExpr') node.name = this.textOf(node.end!.spelling ?? node.end!);
    if (kind.endsWith('Decl')) this.note(node, json);

    const inside: typeof scope = kind === 'CompoundStmt' ? [] : scope;
    const children = [...(json.array_filler?.slice(1) ?? []), ...(json.inner ?? [])];
    node.children = children
      .map((child) => this.node(child, node, inside))
      .filter((child) => !/(?:Type|Comment)$/.test(child.kind));
    if (inside !== scope) for (const leave of inside) leave();

    if (kind === 'TypedefDecl') {
      const owned = this.byId.get(json.inner?.[0]?.ownedTagDecl?.id ?? '');
      if (owned?.kind === 'RecordDecl' && !owned.name) {
        const type = recordType(node.name!, owned);
        this.types.define(type.text, type);
        node.type = type;
      }
      scope.push(this.types.scopeOf(node.name!));
      this.types.define(node.name!, node.type!);
    }
    return node;
  }

  private note(node: Draft, json: JsonNode): void {
    const { at, kind, name } = node;
    if (at && this.isOwn(at.file)) this.byId.set(json.id!, node);
    Object.assign(node, {
      initialised: !!json.init,
      storage: json.storageClass,
      inline: json.inline,
      invalid: json.isInvalid,
    });
    if (kind === 'RecordDecl' && json.completeDefinition && at) {
      node.type = recordType(name || unnamedAt(`${at.file}:${at.line}:${at.column}`), node);
      this.types.define(node.type.text, node.type);
    }
  }
}

const squeeze = (json: string) => json.replace(/\r?\n */g, '');

const recordType = (name: string, declaration: Node): Type => ({
  kind: 'record',
  name,
  declaration,
  text: `${declaration.operator} ${name}`,
});

export type AddressSpace = 'global' | 'local' | 'constant' | 'private' | 'generic';

export type Shape =
  /** By OpenCL's name: `uint`, not `unsigned int`. */
  | { readonly kind: 'scalar'; readonly name: string }
  | { readonly kind: 'vector'; readonly element: Type; readonly length: number }
  | { readonly kind: 'pointer'; readonly target: Type }
  | { readonly kind: 'array'; readonly element: Type; readonly length?: number }
  | { readonly kind: 'record'; readonly name: string; readonly declaration?: Node }
  | { readonly kind: 'function'; readonly result: Type }
  /** Such as `void`, `image2d_t` and `sampler_t`. */
  | { readonly kind: 'other'; readonly name: string };

export interface Qualifiers {
  /** Where a value of this type lives. An array lives where its elements do. */
  readonly space?: AddressSpace;
  readonly const?: boolean;
  readonly volatile?: boolean;
}

/** With every typedef resolved. `text` is how Clang prints it, with the typedefs' names. */
export type Type = Shape & Qualifiers & { readonly text: string };

/** In the assembled program's own files. `offset`, `length` and `column` count bytes. */
export interface Token {
  readonly file: string;
  readonly offset: number;
  readonly length: number;
  readonly line: number;
  readonly column: number;
}

/** Where a token stands. For one that a macro gave, that is the name of the outermost macro. */
export interface Position extends Token {
  /** Of a token that a macro gave: where it is written. */
  readonly spelling?: Token;
  /** It is written in a macro's argument, which may itself be in the body of another macro. */
  readonly argument?: boolean;
}

/** Clang's own names, with the order of the children where it is not that of the text. */
export type Kind =
  | 'FunctionDecl' // parameters, the body, then attributes such as OpenCLKernelAttr
  | 'ParmVarDecl'
  | 'VarDecl' // its initial value, if `initialised`, then attributes
  | 'RecordDecl'
  | 'FieldDecl'
  | 'EnumDecl'
  | 'EnumConstantDecl'
  | 'TypedefDecl'
  | 'CompoundStmt'
  | 'DeclStmt'
  | 'IfStmt'
  | 'ForStmt' // start, Absent, condition, step, body
  | 'WhileStmt'
  | 'DoStmt'
  | 'SwitchStmt'
  | 'CaseStmt'
  | 'DefaultStmt'
  | 'AttributedStmt' // attributes such as that of #pragma unroll, then the statement
  | 'ReturnStmt'
  | 'BreakStmt'
  | 'ContinueStmt'
  | 'GotoStmt'
  | 'LabelStmt'
  | 'DeclRefExpr'
  | 'IntegerLiteral'
  | 'CharacterLiteral'
  | 'FloatingLiteral'
  | 'ParenExpr'
  | 'ConstantExpr'
  | 'ImplicitCastExpr' // a read of memory has the operator LValueToRValue
  | 'CStyleCastExpr'
  | 'AsTypeExpr' // as_int(x)
  | 'UnaryOperator'
  | 'BinaryOperator' // also = and the comma
  | 'CompoundAssignOperator'
  | 'ConditionalOperator'
  | 'CallExpr' // the function, then the arguments
  | 'ArraySubscriptExpr'
  | 'MemberExpr' // its operator is . or ->
  | 'ExtVectorElementExpr' // its name is the swizzle
  | 'CompoundLiteralExpr' // also (float4)(a, b, c, d), around an InitListExpr
  | 'InitListExpr'
  | 'UnaryExprOrTypeTraitExpr' // its name is sizeof, or the like
  | 'RecoveryExpr' // what is left of an expression with an error
  | 'Absent' // a part that is left out, as in for (;;)
  | (string & {});

export interface Node {
  readonly kind: Kind;
  readonly parent?: Node;
  readonly children: readonly Node[];
  /** Its first and its last token. Absent for what the compiler made up. */
  readonly begin?: Position;
  readonly end?: Position;
  /** Of a declaration: its name's token. */
  readonly at?: Position;
  /** Of what it declares or refers to. */
  readonly name?: string;
  readonly type?: Type;
  /** As in the text, or Clang's name for a kind of cast. A RecordDecl has struct or union. */
  readonly operator?: string;
  readonly postfix?: boolean;
  /** Of a literal. */
  readonly value?: string;
  /** The declaration that it refers to, or that it repeats. Absent for a built-in. */
  readonly target?: Node;
  /** What `sizeof` asks about, where that is a type. */
  readonly operand?: Type;
  readonly initialised?: boolean;
  readonly storage?: 'static' | 'extern';
  readonly inline?: boolean;
  /** A declaration with an error. */
  readonly invalid?: boolean;
}

/** `root` and all below it, each before its children. */
export function nodesIn(root: Node): Node[] {
  const found: Node[] = [];
  const pending = [root];
  for (let node = pending.pop(); node; node = pending.pop()) {
    found.push(node);
    for (let i = node.children.length; i--;) pending.push(node.children[i]!);
  }
  return found;
}

export const isWrapper = ({ kind }: Node): boolean =>
  kind === 'ParenExpr' || kind === 'ImplicitCastExpr' || kind === 'ConstantExpr';

/** Without the brackets and the implicit casts around it. */
export function bare(node: Node): Node {
  while (isWrapper(node) && node.children[0]) node = node.children[0];
  return node;
}

/** The name of the function that `node` calls, if it is a call. */
export const calleeOf = (node: Node): string | undefined =>
  node.kind === 'CallExpr' ? bare(node.children[0]!).name : undefined;

export const argumentsOf = (call: Node): Node[] => call.children.slice(1);

export const parametersOf = (declared: Node): Node[] =>
  declared.children.filter(({ kind }) => kind === 'ParmVarDecl');

export const bodyOf = (declared: Node): Node | undefined =>
  declared.children.find(({ kind }) => kind === 'CompoundStmt');

export const isKernel = (declared: Node): boolean =>
  declared.children.some(({ kind }) => kind === 'OpenCLKernelAttr' || kind === 'DeviceKernelAttr');

export const initialValueOf = (variable: Node): Node | undefined =>
  variable.initialised ? variable.children[0] : undefined;

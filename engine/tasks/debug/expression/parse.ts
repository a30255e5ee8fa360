import { Cursor } from '../../../../shared/c/cursor';
import { isAssignment, value } from '../../../../shared/c/expressions';
import { directiveOf, tokenize } from '../../../../shared/c/lexer';
import { Expander } from '../../../../shared/c/macros';
import type { Node } from '../../../../shared/c/tree';
import { nodesOf } from '../../../../shared/c/walk';
import { refuse } from './value';

const KEPT_TREES = 4096;
const MOST_NODES = 1000;
/** Clang's header gives these through functions of its own. */
const COMPILERS_OWN = /__builtin_|^#define (?:true|false) /;
const PLAIN = ['NAN (0.0f / 0.0f)', 'INFINITY (1.0f / 0.0f)', 'true 1', 'false 0'];

/** Reads expressions of OpenCL C, with a program's macros. */
export class ExpressionParser {
  private readonly macros = new Map<string, string>();
  /** Macros that stand for one thing here and another there. */
  private readonly changing = new Set<string>();
  private readonly trees = new Map<string, Node>();
  private expander: Expander | undefined;

  constructor(defines: readonly string[]) {
    const usable = defines.filter((line) => !COMPILERS_OWN.test(line));
    for (const line of [...PLAIN.map((text) => `#define ${text}`), ...usable]) {
      const { word } = directiveOf(line);
      if ((this.macros.get(word) ?? line) !== line) this.changing.add(word);
      this.macros.set(word, line);
    }
  }

  /** Fails on anything but one expression that changes nothing. */
  parse(text: string): Node {
    if (this.trees.size > KEPT_TREES) this.trees.clear();
    if (!this.trees.has(text)) this.trees.set(text, this.read(text));
    return this.trees.get(text)!;
  }

  private read(text: string): Node {
    const unreadable = () => refuse(`"${text.trim()}" is not an expression of OpenCL C.`);
    if (/^\s*(?:#|%:)/.test(text)) unreadable();
    if (!this.expander) {
      this.expander = new Expander();
      for (const [name, line] of this.macros)
        if (!this.changing.has(name)) this.expander.read(line);
    }
    this.expander.read(text.replace(/\s/g, ' '));
    const expanded = this.expander.finish();
    const [tree, more] = new Cursor(tokenize(expanded, { splitDirectives: true })).items([], value);
    if (!tree || more) return unreadable();
    const nodes = nodesOf(tree);
    if (nodes.length > MOST_NODES) refuse('That expression is too long.');
    for (const { op, text: name } of nodes) {
      if (op === 'unread' || op === 'empty') unreadable();
      if (isAssignment(op)) refuse("A record can't be changed. To compare, write ==.");
      if (this.changing.has(name))
        refuse(`The macro ${name} is defined in more than one way. Write its value.`);
    }
    return tree;
  }
}

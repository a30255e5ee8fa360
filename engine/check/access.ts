/** The array that a piece of source reads or writes. */
export interface AccessedName {
  readonly name: string;
  /** It is written `name[index]` and no more, so that one access is one element. */
  readonly plain: boolean;
}

const SUBSCRIPT = /\[[^[\]]*\]/g;
/** Stands for a whole subscript, once the text inside it is dropped. */
const MARK = '§';

function withoutSubscripts(text: string): string {
  for (let last; last !== text;) [last, text] = [text, text.replace(SUBSCRIPT, MARK)];
  return text.replace(/\s+(?=[§.])/g, '');
}

const TARGET = /([A-Za-z_]\w*)(§(?:§|\.\w+)*)\s*$/;
const OPERAND = /^(?:\+\+|--)?\s*([A-Za-z_]\w*)(§(?:§|\.\w+)*)/;
const POINTER_ARGUMENT = /^(?:atom|write_image)\w+\s*\(\s*&?\s*([A-Za-z_]\w*)(§(?:§|\.\w+)*)?/;

/**
 * Oclgrind gives __local and private arrays no names, but its column is exact: that of the
 * operator for an assignment, and that of the operand or member for a read.
 */
export function accessedName(line: string, column: number): AccessedName | undefined {
  const characters = [...line];
  const before = withoutSubscripts(characters.slice(0, column - 1).join(''));
  const after = withoutSubscripts(characters.slice(column - 1).join(''));
  const member = before.endsWith('.') ? TARGET.exec(`${before}member`) : null;
  const assigned = /^(?:(?:[-+*/%&|^]|<<|>>)?=|\+\+|--)/.test(after) ? TARGET.exec(before) : null;
  const [, name, suffix] =
    member ?? assigned ?? OPERAND.exec(after) ?? POINTER_ARGUMENT.exec(after) ?? [];
  return name ? { name, plain: suffix === MARK } : undefined;
}

/** The array that a piece of source reads or writes. */
export interface AccessedName {
  readonly name: string;
  /** It is written `name[index]` and no more, so that one access is one element. */
  readonly plain: boolean;
  /** Of the whole access, such as `a[i].x`. */
  readonly span: { readonly column: number; readonly endColumn: number };
}

const SUBSCRIPT = /\[[^[\]]*\]/g;

/** Writes each subscript as `§¤¤`, of the same length. */
function masked(text: string): string {
  const mask = ({ length }: string) => '§'.padEnd(length, '¤');
  for (let last; last !== text;) [last, text] = [text, text.replace(SUBSCRIPT, mask)];
  return text;
}

const NAME = /\b([A-Za-z_]\w*)/.source;
const SUFFIX = /(\s*§¤*(?:\s*§¤*|\s*\.\w+)*)/.source;
const TARGET = new RegExp(`${NAME}${SUFFIX}\\s*$`);
const OPERAND = new RegExp(`^(?:\\+\\+|--)?\\s*${NAME}${SUFFIX}`);
const POINTER_ARGUMENT = new RegExp(`^(?:atom|write_image)\\w+\\s*\\(\\s*&?\\s*${NAME}${SUFFIX}?`);
const ASSIGNMENT = /^(?:(?:[-+*/%&|^]|<<|>>)?=|\+\+|--)/;

/**
 * Oclgrind gives __local and private arrays no names, but its column is exact: that of the
 * operator for an assignment, and that of the operand or member for a read.
 */
export function accessedName(line: string, column: number): AccessedName | undefined {
  // One unit for each character, so that indices are columns.
  const text = line.replace(/\P{ASCII}/gu, '?');
  const before = masked(text.slice(0, column - 1));
  const after = masked(text.slice(column - 1));
  const behind = before.endsWith('.')
    ? TARGET.exec(before + /^\w*/.exec(after)![0])
    : ASSIGNMENT.test(after) && TARGET.exec(before);
  const match = behind || OPERAND.exec(after) || POINTER_ARGUMENT.exec(after);
  if (!match) return undefined;
  const [whole, name = '', suffix = ''] = match;
  const endColumn = (behind ? match.index + 1 : column) + whole.trimEnd().length;
  const span = { column: endColumn - name.length - suffix.length, endColumn };
  return { name, plain: /^\s*§¤*$/.test(suffix), span };
}

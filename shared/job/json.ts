import { parseTree, printParseErrorCode, visit, type Node } from 'jsonc-parser';
import { formatBytes } from '../format';
import { LIMITS } from '../limits';
import { fail, type JobPath, type Place } from '../problem';
import { positionAt } from '../text/position';
import { quote } from '../text/quote';

const OPTIONS = { allowTrailingComma: true, allowEmptyContent: true };

function explainSymbol(found: string): string {
  if (/^['\u2018\u2019\u201c\u201d]/.test(found))
    return `Write text between straight double quotes, not as ${found}.`;
  if (found.startsWith('#')) return 'A comment begins with //, not with #.';
  if (/^(true|false|null)$/i.test(found)) return `Write ${found.toLowerCase()} in lower case.`;
  if (/^[.+]\d/.test(found)) return `A number begins with a digit or a minus, unlike ${found}.`;
  return `${quote(found)} is not valid here. Keys, names and expressions go in double quotes.`;
}

const before = (what: string) => (found: string) =>
  `${what} is missing ${found ? `before ${found.slice(0, 40)}` : 'at the end of the file'}.`;

const SYNTAX_ERRORS: Record<string, (found: string) => string> = {
  InvalidSymbol: explainSymbol,
  PropertyNameExpected: before('A key in double quotes'),
  ValueExpected: before('A value'),
  ColonExpected: before('A colon'),
  CommaExpected: before('A comma or a closing bracket'),
  CloseBraceExpected: before('A closing }'),
  CloseBracketExpected: before('A closing ]'),
  EndOfFileExpected: () => 'There is more text after the end of the job. Is a } one too many?',
  UnexpectedEndOfComment: () => 'This comment has no closing */.',
  UnexpectedEndOfString: () => 'This text has no closing quote.',
  UnexpectedEndOfNumber: (found) => `The number ${found} is not complete.`,
  InvalidUnicode: () => 'A \\u needs four hexadecimal digits. In a path, write / for \\.',
  InvalidEscapeCharacter: () => 'A backslash begins an escape. In a path, write / or \\\\.',
  InvalidCharacter: () => 'This text holds a tab or another control character.',
};

export function placeOf(text: string, offset: number, length: number): Place {
  const start = positionAt(text, offset);
  const [firstLine = ''] = text.slice(offset, offset + Math.min(length, 1000)).split(/[\r\n]/);
  return { ...start, endColumn: start.column + Math.max(1, [...firstLine].length) };
}

/** Reads JSON with comments and stops at the first error. `undefined` if it holds no value. */
export function readJson(text: string, file: string): unknown {
  if (text.length > LIMITS.fileBytes) {
    const limit = formatBytes(LIMITS.fileBytes);
    fail('input', `The job file is larger than the limit of ${limit}.`, { file });
  }
  if (text.includes('\0')) {
    fail('input', 'The job file is not UTF-8 text. If it is UTF-16, save it as UTF-8.', { file });
  }
  const refuse = (message: string, offset: number, length: number, path?: JobPath) =>
    fail('input', message, { file, ...placeOf(text, offset, length), ...(path && { path }) });

  const top: unknown[] = [];
  const open: (unknown[] | Record<string, unknown>)[] = [top];
  let key = '';
  const add = (value: unknown) => {
    const parent = open.at(-1)!;
    if (Array.isArray(parent)) parent.push(value);
    else parent[key] = value;
  };
  const begin = (container: (typeof open)[number], offset: number) => {
    if (open.length > LIMITS.jobDepth) {
      refuse(`The job nests more than ${LIMITS.jobDepth} levels deep.`, offset, 1);
    }
    add(container);
    open.push(container);
  };
  visit(
    text,
    {
      onObjectBegin: (offset) => begin({}, offset),
      onArrayBegin: (offset) => begin([], offset),
      onObjectEnd: () => open.pop(),
      onArrayEnd: () => open.pop(),
      onLiteralValue: add,
      onObjectProperty(name, offset, length, _line, _column, path) {
        key = name;
        if (name === '__proto__') refuse('"__proto__" cannot be a name.', offset, length);
        if (!Object.hasOwn(open.at(-1)!, name)) return;
        const message = `The key ${quote(name)} appears twice. Remove or rename one.`;
        refuse(message, offset, length, [...path(), name]);
      },
      onError(code, offset, length) {
        const explain = SYNTAX_ERRORS[printParseErrorCode(code)] ?? explainSymbol;
        const cause = explain(text.slice(offset, offset + Math.min(length, 80)));
        refuse(`The job is not valid JSON. ${cause}`, offset, length);
      },
    },
    OPTIONS,
  );
  return top[0];
}

/** The syntax tree of text that `readJson` accepts. */
export const treeOf = (text: string): Node | undefined => parseTree(text, [], OPTIONS);

/** The element of a list, or the property (key and value) of an object. */
function entryOf(parent: Node, key: string | number): Node | undefined {
  if (parent.type === 'array') return typeof key === 'number' ? parent.children![key] : undefined;
  return parent.children?.find((property) => property.children![0]!.value === key);
}

/** The deepest value along `path`, and how many keys of the path lead to it. */
export function descend(root: Node, path: JobPath): { node: Node; depth: number } {
  let node = root;
  let depth = 0;
  for (let entry; depth < path.length && (entry = entryOf(node, path[depth]!)); depth++) {
    node = entry.type === 'property' ? entry.children![1]! : entry;
  }
  return { node, depth };
}

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const valueAt = (root: unknown, path: JobPath): unknown =>
  path.reduce(
    (value, key) =>
      typeof value === 'object' && value !== null && Object.hasOwn(value, key)
        ? (value as Record<string, unknown>)[key]
        : undefined,
    root,
  );

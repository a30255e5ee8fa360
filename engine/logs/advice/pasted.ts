import { tokenize } from '../../../shared/c/lexer';
import { isError, problem, type Fix, type Problem, type TextEdit } from '../../../shared/problem';
import type { SourceFile } from '../../source/includes';
import { placeOfToken } from '../../source/uses';

/** What web pages and word processors put in place of C's characters. The first match counts. */
const LOOK_ALIKES: [characters: RegExp, name: string, plain: string][] = [
  [/\u00A0|\u202F/, 'no-break space', ' '],
  [/\p{Z}/u, 'typographic space', ' '],
  [/\uFEFF/, 'byte-order mark', ''],
  [/\p{Cf}/u, 'invisible character', ''],
  [/\u2212/, 'minus sign', '-'],
  [/\p{Pd}/u, 'dash', '-'],
  [/[\u201C-\u201F\u2033]/, 'curly double quote', '"'],
  [/[\u2018-\u201B\u2032\u00B4]/, 'curly single quote', "'"],
  [/[\u00D7\u2217\u22C5\u00B7]/, 'multiplication sign', '*'],
  [/[\u00F7\u2044\u2215]/, 'division sign', '/'],
  [/\u2264/, 'less-or-equal sign', '<='],
  [/\u2265/, 'greater-or-equal sign', '>='],
  [/\u2260/, 'not-equal sign', '!='],
  [/\u2192/, 'arrow', '->'],
  [/\u2223/, 'vertical bar', '|'],
  [/\u223C/, 'tilde', '~'],
];

const MAX_REPORTED = 100;

function lookAlike(character: string): { name: string; plain: string } | undefined {
  if (character < '\x80') return undefined;
  const known = LOOK_ALIKES.find(([characters]) => characters.test(character));
  if (known) return { name: known[1], plain: known[2] };
  // Full-width punctuation, the Greek question mark and the like. Not ², which is no 2.
  const plain = character.normalize('NFKC');
  return /^[!-/:-~]+$/.test(plain) ? { name: `look-alike of ${plain}`, plain } : undefined;
}

function pastedIn(file: SourceFile): { message: string; edit: TextEdit }[] {
  return [...tokenize(file.text, { splitDirectives: true })].flatMap((token) => {
    const found = token.kind === 'symbol' && lookAlike(token.text);
    if (!found) return [];
    const code = token.text.codePointAt(0)!.toString(16).toUpperCase().padStart(4, '0');
    const message = `Pasted ${found.name} (U+${code}), which is not part of OpenCL C.`;
    return { message, edit: { ...placeOfToken(file, token), text: found.plain } };
  });
}

function replacement(edit: TextEdit): Fix {
  const plain = edit.text === ' ' ? 'a plain space' : edit.text;
  return { title: plain ? `Replace it with ${plain}` : 'Remove it', text: [edit] };
}

/**
 * Names the pasted characters of each file where the compiler stumbled on one, in place of what it
 * said about their lines: PoCL only says that it expected something else.
 */
export function namePasted(problems: readonly Problem[], files: readonly SourceFile[]): Problem[] {
  const placesOf = (found: Problem) => [found, ...(found.related ?? [])];
  const isAbout = (found: Problem, { file, line }: TextEdit) =>
    placesOf(found).some((place) => place.file === file && place.line === line);
  const pasted = files
    .filter(({ path }) => problems.flatMap(placesOf).some(({ file }) => file === path))
    .filter(({ text }) => /\P{ASCII}/u.test(text))
    .map(pastedIn)
    .filter((all) => all.some(({ edit }) => problems.some((found) => isAbout(found, edit))))
    .flat();

  const edits = pasted.map(({ edit }) => edit);
  const all = { title: `Replace all ${edits.length} pasted characters`, text: edits };
  const fatal = problems.filter(isError);
  const named = pasted.slice(0, MAX_REPORTED).map(({ message, edit }, i) => {
    const { file, line, column, endColumn } = edit;
    const severity = fatal.some((found) => isAbout(found, edit)) ? 'error' : 'warning';
    const fixes = [replacement(edit), ...(edits.length > 1 && i < 10 ? [all] : [])];
    return problem('build', message, { severity, file, line, column, endColumn, fixes });
  });
  return [...named, ...problems.filter((found) => !edits.some((edit) => isAbout(found, edit)))];
}

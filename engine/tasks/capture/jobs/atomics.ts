import { spellingsOf } from '../../../../shared/c/lexer';
import { directivesIn } from '../../../source/directives';

/** The words in each function and macro, by its name. */
function definitionsIn(texts: readonly string[]): Map<string, string[]> {
  const definitions = new Map<string, string[]>();
  const wordsOf = (name: string) => definitions.get(name) ?? definitions.set(name, []).get(name)!;
  const macros = new Set<string>();
  for (const text of texts) {
    for (const { name, operand } of directivesIn(text)) {
      const [macro = '', ...words] = name === 'define' ? (operand.match(/\w+/g) ?? []) : [];
      for (const word of words) wordsOf(macro).push(word);
      if (macro) macros.add(macro);
    }
    let [braces, parentheses, name, head, last] = [0, 0, '', '', ''];
    for (const word of spellingsOf(text.replace(/^\s*#(?:.*\\\r?\n)*.*/gm, ''))) {
      if (word === '(' && !parentheses++ && !braces) head = last;
      if (head !== '__attribute__') name = head;
      if (word === ')') parentheses--;
      if (word === '{' || word === '}') braces += word === '{' ? 1 : -1;
      if (braces) wordsOf(name).push(word);
      // A macro may define the function that it is given the name of.
      else if (parentheses && macros.has(head) && /^[a-z_]/i.test(word)) wordsOf(word).push(name);
      last = word;
    }
  }
  return definitions;
}

/** The atomic functions that a kernel may call, whatever the `#if`s say. */
export function atomicsOf(kernel: string, texts: readonly string[]): string[] {
  const definitions = definitionsIn(texts);
  const reached = new Set(definitions.has(kernel) ? [kernel] : definitions.keys());
  for (const name of reached) for (const word of definitions.get(name) ?? []) reached.add(word);
  return [...reached].filter((name) =>
    /^atom(ic)?_(fetch_\w+|(cmp)?xchg|\w*exchange\w*|add|sub|inc|dec)$/.test(name),
  );
}

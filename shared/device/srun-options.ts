import { fail } from '../problem';
import { quote } from '../text/quote';

const MOST_CHARACTERS = 2000;

const ONE_TASK = 'each host is one task on one node. For four nodes, write slurm:PARTITION:4';
const STREAMS = "srun's input and output carry the workers' messages";

/** Options that would undo ours, and why. */
const OURS: readonly (readonly [option: RegExp, reason: string])[] = [
  [/^(-p|--partition(=|$))/, "the host's name has the partition"],
  [/^(-[Nn]|--(nodes|ntasks(-per-\w+)?|multi-prog)(=|$)|:$)/, ONE_TASK],
  [/^(-[eiloQ]|--(error|input|label|output|pty|quiet)(=|$))/, STREAMS],
];

const WORD = /(?:"[^"]*"|'[^']*'|[^\s"'])+/g;

const wordsOf = (text: string): string[] =>
  (text.match(WORD) ?? []).map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, '$1$2'));

/** Why srun must not be given these options, if there is a reason. */
export function srunOptionsFault(text: string): string | undefined {
  if (text.length > MOST_CHARACTERS) return `They have more than ${MOST_CHARACTERS} characters.`;
  if (text.replace(WORD, '').trim()) return 'A quote is not closed.';
  const words = wordsOf(text);
  for (const [i, word] of words.entries()) {
    // Login shells differ in how they read these, even in quotes.
    if (/['\\!\p{Cc}]/u.test(word)) return `${quote(word)} holds ', \\, ! or a control character.`;
    const ours = OURS.find(([option]) => option.test(word));
    if (ours) return `Leave out ${quote(word)}: ${ours[1]}.`;
    const isValue = /^(-\w|--[\w-]+)$/.test(words[i - 1] ?? '');
    if (word === '--' || (!word.startsWith('-') && !isValue))
      return `${quote(word)} is no option. Write them as in --account=lab --gpus=1 --time=30.`;
  }
  return undefined;
}

/** The words of the user's options for srun. Quotes group, and nothing is expanded. */
export function parseSrunOptions(text: string): string[] {
  const fault = srunOptionsFault(text);
  return fault ? fail('input', `The options for srun can't be used. ${fault}`) : wordsOf(text);
}

import { kernelFacts, type AssemblyReport } from '../../../shared/assembly/model';
import { formatCount } from '../../../shared/format';
import { programOf } from '../../../shared/kernel';

type Rewrites = readonly (readonly [RegExp, string])[];

// One more instruction moves all the addresses or numbers after it, which would drown a diff.

/** In objdump's text: before a line, as the target of a jump or a load, and in AMD's comments. */
const ADDRESSES: Rewrites = [
  [/^ *[\da-f]+:\s+/gm, '\t'],
  [/\b[\da-f]+ <([^>+-]*)(?:[+-]0x[\da-f]+)?>/g, '<$1>'],
  [/-?0x[\da-f]+\(%rip\)/g, '(%rip)'],
  [/\s*\/\/ [\dA-F]{12}:.*$/gm, ''],
];

/** Of PTX's registers and labels, and of LLVM's and SPIR-V's values. */
const NUMBERS: Rewrites = [
  [/%(p|rs?|rd|fd?|h)\d+\b/g, '%$1'],
  [/BB\d+_\d+\b/g, 'BB'],
  [/(?<=[%!#])\d+\b|^\d+(?=:)/gm, ''],
];

const INSTRUCTION = /^[ \t]+(?:@!?%p\s+)?(?:%[\w.]* = )?(?:tail )?([a-zA-Z][\w.]*)(?=[\s;]|$)/gm;

const LEFT_OUT = 'Addresses and the numbers of virtual registers are left out.';

function steadied(text: string): string {
  const rules = text.slice(0, 200).includes('file format ') ? ADDRESSES : NUMBERS;
  return rules.reduce((rest, [pattern, put]) => rest.replace(pattern, put), text);
}

/** The assembly of each of a job's programs, in the form in which two versions are compared. */
export function outlineAssembly(programs: readonly [name: string | undefined, AssemblyReport][]) {
  const texts = new Map<string, string>();
  const figures = new Map<string, Map<string, string>>();
  const notes = [LEFT_OUT];
  for (const [program, report] of programs) {
    const { assembly, build } = report;
    for (const kernel of build!.kernels.filter(({ name }) => programOf(name) === program)) {
      const facts = kernelFacts(kernel, report);
      figures.set(kernel.name, new Map(facts.map(([label, value]) => [label!, value!])));
    }
    for (const { title, kernel, text, missing } of assembly!.listings) {
      const name = [title, kernel && `of ${kernel}`, program && `in ${program}`]
        .filter(Boolean)
        .join(' ');
      if (text === undefined) notes.push(`${title}: ${missing}`);
      else texts.set(name, (texts.get(name) ?? '') + steadied(text));
    }
  }
  for (const [name, text] of texts) {
    const counts = new Map<string, number>();
    const operations = Array.from(text.matchAll(INSTRUCTION), ([, operation]) => operation!);
    for (const operation of operations) counts.set(operation, (counts.get(operation) ?? 0) + 1);
    const rows = [['Instructions', operations.length] as const, ...counts].sort(
      ([, a], [, b]) => b - a,
    );
    figures.set(name, new Map(rows.map(([label, count]) => [label, formatCount(count)])));
  }
  return { texts, figures, notes };
}

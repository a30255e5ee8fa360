import type { LineProfile, Profile } from '../../../shared/profile/model';
import {
  describeModel,
  describeSample,
  figuresOf,
  LINE_COLUMNS,
  verdictTitle,
} from '../../../shared/profile/text';

/** A line's heat moves whenever another line's does. */
const COLUMNS = LINE_COLUMNS.filter(({ title }) => title !== 'Heat');

const countsText = (line: LineProfile): string =>
  COLUMNS.flatMap(({ title, text }) => (text(line) ? `${title} ${text(line)}` : [])).join(' · ');

/**
 * A profile in the form in which two versions are compared: each source with the counts after its
 * lines. It has no times, since two that were taken apart don't show a change.
 */
export function outlineProfile({ kernels, lines, sources, model, notes }: Profile) {
  const texts = Object.entries(sources).map(([path, source]) => {
    const own = new Map(lines.filter(({ file }) => file === path).map((one) => [one.line, one]));
    const rows = source.split(/\r\n?|\n/).map((text, i) => {
      const counts = own.get(i + 1);
      return counts ? `${text}  ⟨${countsText(counts)}⟩` : text;
    });
    return [path, rows.join('\n')] as const;
  });
  const figures = kernels.map((kernel) => {
    const counted = figuresOf(kernel).filter(({ basis }) => basis !== 'measured');
    const rows = counted.map(({ title, text }) => [title, text] as const);
    return [kernel.name, new Map([['Limit', verdictTitle(kernel.verdict)], ...rows])] as const;
  });
  const samples = kernels.flatMap(({ sample }) => (sample ? describeSample(sample) : []));
  return {
    texts: new Map(texts),
    figures: new Map(figures),
    notes: [describeModel(model), ...samples, ...notes],
  };
}

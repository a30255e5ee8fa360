import type { Analysis } from '../../clang/analysis';
import type { Node } from '../../clang/tree';

const MOST_QUOTED = 44;

/** Some code for a reason to name: `src[i + 1] on line 4`. */
export function cite({ analysis }: { analysis: Analysis }, site: Node): string {
  const text = analysis.sourceOf(site)?.replace(/\s+/g, ' ') ?? 'an access';
  const { line } = analysis.placeOf(site);
  const short = text.length > MOST_QUOTED ? `${text.slice(0, MOST_QUOTED - 1)}…` : text;
  return line ? `${short} on line ${line}` : short;
}

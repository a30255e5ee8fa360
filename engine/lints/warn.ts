import { setImmediate } from 'node:timers/promises';
import { LIMITS } from '../../shared/limits';
import type { LintRule } from '../../shared/lint';
import { isError, type Problem } from '../../shared/problem';
import { problemOf, tokenOf, type Finding, type Subject } from './finding';
import { switchesOf } from './switches';
import { WARNINGS } from './warnings';

/** A macro can repeat a mistake many times on one line. */
function onceEach(rule: LintRule, findings: readonly Finding[]): Finding[] {
  const seen = new Set<string>();
  return findings.filter(({ at, cures, message }) => {
    const { file, line } = tokenOf(at) ?? {};
    const own = cures?.[0]?.edits?.[0]?.token.offset ?? (rule === 'fast-math-nan' ? '' : message);
    return file && seen.size < seen.add([file, line, own].join()).size;
  });
}

function saysTheSame({ analysis }: Subject, { at, repeats }: Finding, reported: Problem): boolean {
  if (isError(reported) || !repeats?.test(reported.message)) return false;
  const first = analysis.locate(tokenOf(at));
  const last = ('kind' in at && analysis.locate(at.end)) || first;
  return (
    reported.file === first?.file && reported.line! >= first!.line! && reported.line! <= last!.line!
  );
}

/** `reported` with the lints' warnings, which replace the driver's own where they say the same. */
export async function withWarnings(subject: Subject, reported: readonly Problem[]) {
  const isOff = switchesOf(subject);
  const { lintsOfRule } = LIMITS;
  const found: Problem[] = [];
  for (const [rule, find] of WARNINGS) {
    // The engine answers the window between two rules.
    await setImmediate();
    const all = onceEach(rule, find(subject));
    const on = all.filter(({ at }) => !isOff(rule, tokenOf(at)));
    const shown = on.slice(0, lintsOfRule);
    if (on.length > lintsOfRule) {
      const last = shown.pop()!;
      const hint = `This rule has ${on.length - lintsOfRule} more findings, which are not listed.`;
      shown.push({ ...last, hints: [...(last.hints ?? []), hint] });
    }
    found.push(...shown.map((finding) => problemOf(subject.analysis, rule, finding)));
    const first = all.slice(0, lintsOfRule);
    reported = reported.filter(
      (one) => !first.some((finding) => saysTheSame(subject, finding, one)),
    );
  }
  found.sort(
    (a, b) =>
      (a.file ?? '').localeCompare(b.file ?? '') ||
      (a.line ?? 0) - (b.line ?? 0) ||
      (a.column ?? 0) - (b.column ?? 0),
  );
  return [...reported, ...found];
}

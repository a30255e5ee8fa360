import { formatCount } from '../../../shared/format';
import type { Node } from '../../clang/tree';
import type { Finding } from '../../findings/model';
import { LOG } from '../layout';
import type { Probe } from '../probe';
import type { Reported, Subject } from '../subject';
import { deed } from './names';

/** How often a work-item looks whether another has ended the launch. */
const PASSES_BETWEEN_LOOKS = 4096;

const CUT_SHORT =
  'This driver ends all loops of a work-item once they have made 65,535 passes together, and did so here. What came after was not checked, and its results are wrong.';

function endless(subject: Subject, loop: Node, reported: Reported): Finding {
  const { line } = subject.flat.placeOf(loop);
  const passes = formatCount(Number(reported.values[0]));
  const what = `was still in the loop on line ${line} after ${passes} passes, and was stopped there`;
  return {
    kind: 'timeout',
    ...deed(subject, loop, reported, what),
    taints: true,
    hints: [
      'Look at what should end the loop, for this work-item. The count takes in all its loops.',
      'If the loop is only long, allow more with --passes N on the command line.',
    ],
  };
}

/**
 * Ends a work-item whose loops pass the launch's `budget`, and with it the launch. The loop that is
 * named is the innermost that has taken half of the budget since it began.
 */
export function loopProbe(subject: Subject, { cutsLoops }: { cutsLoops: boolean }): Probe {
  const { graph, lockstep } = subject;
  const cutShort = cutsLoops && subject.key(() => CUT_SHORT);
  let loops = 0;
  return {
    members: 'ulong passes, next_look; uint spent, longest, latest;',
    launchWords: ['budget'],
    // Without lockstep, a work-item that ended alone would leave the others at a barrier for ever.
    start: (kernel) =>
      lockstep || !graph.meets(kernel)
        ? `if (clwb->log[${LOG.abort}]) clwb->off = CLWB_ENDED;`
        : undefined,
    loop(node) {
      if (!lockstep && graph.meets(node)) return undefined;
      const key = subject.key((reported) => endless(subject, node, reported));
      const began = `clwb_began_${++loops}`;
      return {
        before: `ulong ${began} = clwb->passes;`,
        guard: '(++clwb->passes < clwb->next_look || clwb_look(clwb))',
        after: `clwb_left_loop(clwb, ${key + 1}, ${began});`,
      };
    },
    finish() {
      const blame = subject.report('(clwb->longest ? clwb->longest : clwb->latest) - 1', [
        'clwb->passes',
      ]);
      const spent = `if (clwb->spent) { clwb->off = 0; ${blame} }`;
      if (cutShort === false) return spent;
      // Three passes that no compiler can count: if the driver cuts this loop short, it has cut others.
      const word = `clwb->log[${LOG.start}]`;
      return `uint clwb_count = 0; while (clwb_count * ${word} < 3 * ${word}) clwb_count++;
if (clwb_count < 3) { if (clwb->longest) clwb->spent = 1; else ${subject.report(cutShort)} clwb->log[${LOG.abort}] = 1; }
${spent}`;
    },
    library: () => `
CLWB_INLINE bool clwb_look(CLWB_CONTEXT) {
  ulong budget = clwb->launch[CLWB_BUDGET];
  if (clwb->off == CLWB_ENDED) { clwb->passes--; return false; }
  if (clwb->passes >= budget) clwb->log[${LOG.abort}] = clwb->spent = 1;
  if (clwb->log[${LOG.abort}]) clwb->off = CLWB_ENDED;
  clwb->next_look = clwb->off ? 0 : clwb->passes + ${PASSES_BETWEEN_LOOKS};
  if (clwb->next_look > budget) clwb->next_look = budget;
  return !clwb->off;
}
CLWB_INLINE void clwb_left_loop(CLWB_CONTEXT, uint loop, ulong began) {
  if (clwb->spent && !clwb->latest) clwb->latest = loop;
  if (${cutsLoops ? '' : 'clwb->spent && '}!clwb->longest && clwb->passes - began > clwb->launch[CLWB_BUDGET] / ${cutsLoops ? 16 : 2})
    clwb->longest = loop;
}`,
  };
}

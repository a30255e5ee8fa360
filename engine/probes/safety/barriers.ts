import { idText, divergenceHint, UNAWAITED } from '../../findings/wording';
import { SLOT } from '../layout';
import type { Meeting, Probe } from '../probe';
import type { Subject, Wording } from '../subject';
import { groupOf } from './names';

const COUNT = `CLWB_SLOT[${SLOT.spare}]`;

const nameOf = ({ graph }: Subject, { kind, node }: Meeting) =>
  kind === 'barrier' ? 'barrier' : `call of ${graph.builtin(node)}`;

const partly =
  (subject: Subject, meeting: Meeting): Wording =>
  ({ launch, item, values: [some, all] }) => {
    const [place, what] = [subject.flat.placeOf(meeting.node), nameOf(subject, meeting)];
    const group = idText(groupOf(item, launch), launch);
    return {
      kind: 'divergence',
      place,
      taints: true,
      message: `In ${launch.kernel}, only ${some} of ${all} work-items of work-group ${group} reach the ${what} on line ${place.line}.`,
      hints: [divergenceHint(what)],
    };
  };

const unawaited =
  (subject: Subject, { node }: Meeting): Wording =>
  ({ launch, item }) => ({
    kind: 'divergence',
    place: subject.flat.placeOf(node),
    message: `In ${launch.kernel}, work-group ${idText(groupOf(item, launch), launch)} ${UNAWAITED.text}.`,
    hints: [UNAWAITED.hint],
  });

/** Ends a work-group at a barrier that only a part of it reaches, and reports copies not awaited. */
export function barrierProbe(subject: Subject): Probe {
  const obstacle = subject.graph.obstacleToLockstep;
  if (obstacle) {
    const why = 'a goto, a switch or a condition within an expression stands in the way';
    subject.skip(
      obstacle,
      `Barriers that only some work-items reach were not looked for: ${why}, at %.`,
    );
  }
  return {
    /** Each is a key plus 1. */
    members: 'uint parted, copying;',
    meeting(meeting) {
      const { kind, partial } = meeting;
      const copying = kind === 'copy' ? subject.key(unawaited(subject, meeting)) + 1 : 0;
      const copies = /copy|wait/.test(kind) ? `if (!clwb->off) clwb->copying = ${copying};` : '';
      if (obstacle) return copies;
      const parted = subject.key(partly(subject, meeting)) + 1;
      return `${copies} if (${partial}) { clwb->parted = ${parted}; if (!clwb->off) atomic_inc(&${COUNT}); clwb->off = CLWB_ENDED; }`;
    },
    finish: (kernel) =>
      subject.graph.meets(kernel)
        ? `if (!clwb->place && clwb->parted) { clwb->off = 0; ${subject.report('clwb->parted - 1', [COUNT, 'clwb->present'])} }
else if (!clwb->place && clwb->copying) ${subject.report('clwb->copying - 1')}`
        : undefined,
  };
}

import { Plus } from 'lucide-react';
import { listOf } from '../../shared/text/quote';
import { isLikely, KNOB_ROLES, type Knob } from '../../shared/tune/knobs';
import { reveal } from '../documents/store';
import { Section } from '../launch/Section';
import { Button, IconButton } from '../ui/Button';
import { attempt } from '../workbench/notices';
import { addKnobs, useKnobs } from './knobs';

const add = (knobs: readonly Knob[]) => void attempt(() => addKnobs(knobs.map(({ name }) => name)));

function Offer({ knob }: { knob: Knob }) {
  const { name, value, role, values, hard, ties, file, line } = knob;
  const effects = [
    ties.length > 0 && `The ${listOf(ties, 'and')} size will follow it.`,
    hard && 'Its #define will go inside an #ifndef.',
  ];
  return (
    <div className="tuning-offer" role="group" aria-label={`Knob ${name}`}>
      <div className="spacer">
        <button
          type="button"
          className="link mono"
          disabled={!file}
          onClick={() => void attempt(() => reveal({ file, line }))}
        >
          {name} = {value}
        </button>
        <span className="mono muted"> → {values.join(', ')}</span>
        <p className="muted">{[`${KNOB_ROLES[role]}.`, ...effects].filter(Boolean).join(' ')}</p>
      </div>
      <IconButton icon={Plus} label={`Tune ${name}`} onClick={() => add([knob])} />
    </div>
  );
}

/** The source's integer macros that are not tuned yet, the likely ones first. */
export function KnobOffers() {
  const knobs = useKnobs(({ report }) => report?.knobs) ?? [];
  if (!knobs.length) return null;
  const likely = knobs.filter(isLikely);
  const all = likely.length > 1 && (
    <Button variant="quiet" onClick={() => add(likely)}>
      Add the first {likely.length}
    </Button>
  );
  return (
    <Section title="In the source" actions={all}>
      {[...likely, ...knobs.filter((knob) => !isLikely(knob))].map((knob) => (
        <Offer key={knob.name} knob={knob} />
      ))}
    </Section>
  );
}

import { outcomeOf, SIMULATOR_SPEED } from '../../shared/compare/wording';
import { useDevices } from '../devices/store';
import { useJob } from '../job/store';
import { useTurn } from '../tasks/turns';
import { Button } from '../ui/Button';
import { attempt } from '../workbench/notices';
import { addSimulator, useChosenKeys, useCompareChoices } from './choice';
import { startCompare, useComparison } from './store';

/** Why another opinion is worth its time now, if it is. */
function useReason(): string | undefined {
  const { outcomes, report } = useComparison();
  const devices = useDevices(({ listing }) => listing?.devices) ?? [];
  const keys = useChosenKeys();
  const ticked = useCompareChoices(({ simulator }) => simulator);
  if (ticked || devices.some(({ key, simulator }) => simulator && keys.includes(key)))
    return undefined;
  if (devices.length === 1)
    return 'There is only one device, but Oclgrind can stand in for a second.';
  const differ = report && outcomes.some((outcome) => outcomeOf(outcome) === 'different');
  return differ ? 'The devices disagree. Oclgrind can give another opinion.' : undefined;
}

export function SimulatorOffer() {
  const reason = useReason();
  const running = useTurn((turn) => turn.running);
  const hasJob = useJob((job) => !!job.jobPath);
  if (!reason) return null;
  return (
    <p className="compare-offer">
      <span className="spacer">
        {reason} <span className="muted">It is a simulator, {SIMULATOR_SPEED}.</span>
      </span>
      <Button
        disabled={running || !hasJob}
        onClick={() => {
          addSimulator();
          void attempt(startCompare);
        }}
      >
        Compare with the simulator
      </Button>
    </p>
  );
}

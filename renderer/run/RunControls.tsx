import { Fence, Play, Square } from 'lucide-react';
import { GUARDS, TIMEOUT, toggleGuards, useRunSettings } from '../tasks/settings';
import { TaskButton } from '../tasks/TaskButton';
import { useTurn } from '../tasks/turns';
import { Button } from '../ui/Button';
import { CommitInput, Field } from '../ui/Field';
import { CommandButton } from '../workbench/CommandButton';
import { attempt } from '../workbench/notices';
import { JobChoice } from './JobChoice';

export function RunButtons() {
  const running = useTurn((turn) => turn.running);
  const lasting = useTurn((turn) => turn.lasting);
  return (
    <>
      <div className="button-group">
        <TaskButton command="run.start" variant="primary" icon={Play}>
          Run
        </TaskButton>
        <CommandButton
          command="run.stop"
          icon={Square}
          aria-label="Stop"
          disabled={!running}
          data-dim={!lasting}
        />
      </div>
      <JobChoice />
    </>
  );
}

export function RunSettings() {
  const { timeout, guards } = useRunSettings();
  return (
    <div className="run-settings">
      <Button
        variant="quiet"
        icon={Fence}
        title={GUARDS.about}
        aria-pressed={guards}
        onClick={toggleGuards}
      >
        <span>
          Guard bands<span aria-hidden> {guards ? 'on' : 'off'}</span>
        </span>
      </Button>
      <Field label="Timeout">
        <CommitInput
          size={5}
          title={TIMEOUT.about}
          value={`${timeout} s`}
          onCommit={(text) => void attempt(() => TIMEOUT.write(text))}
        />
      </Field>
    </div>
  );
}

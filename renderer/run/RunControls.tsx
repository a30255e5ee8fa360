import { Fence, Play, Square } from 'lucide-react';
import { formatCount } from '../../shared/format';
import { MAX_TIMEOUT_SECONDS } from '../../shared/task';
import { toggleGuards, useRunSettings, validTimeout } from '../tasks/settings';
import { TaskButton } from '../tasks/TaskButton';
import { useTurn } from '../tasks/turns';
import { Button } from '../ui/Button';
import { CommitInput, Field } from '../ui/Field';
import { CommandButton } from '../workbench/CommandButton';
import { notify } from '../workbench/notices';
import { JobChoice } from './JobChoice';

export function RunButtons() {
  const running = useTurn((turn) => turn.running);
  return (
    <>
      <div className="button-group">
        <TaskButton command="run.start" variant="primary" icon={Play}>
          Run
        </TaskButton>
        <CommandButton command="run.stop" icon={Square} aria-label="Stop" disabled={!running} />
      </div>
      <JobChoice />
    </>
  );
}

function setTimeLimit(text: string): void {
  const timeout = validTimeout(Number(text.replace(/s\s*$/, '')));
  if (timeout) return void useRunSettings.setState({ timeout });
  const most = formatCount(MAX_TIMEOUT_SECONDS);
  notify(`The timeout is a number of seconds, above 0 and at most ${most}. "${text}" is not.`);
}

export function RunSettings() {
  const { timeout, guards } = useRunSettings();
  return (
    <div className="run-settings">
      <Button
        variant="quiet"
        icon={Fence}
        aria-label="Guard bands"
        title="With guard bands, Run reports writes outside a buffer, unwritten outputs, and new NaN or Inf."
        aria-pressed={guards}
        onClick={toggleGuards}
      >
        Guard bands {guards ? 'on' : 'off'}
      </Button>
      <Field label="Timeout">
        <CommitInput
          size={5}
          title="A run that takes longer than this many seconds is ended"
          value={`${timeout} s`}
          onCommit={setTimeLimit}
        />
      </Field>
    </div>
  );
}

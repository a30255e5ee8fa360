import { Fence, Play, Square } from 'lucide-react';
import { formatCount } from '../../shared/format';
import { MAX_TIMEOUT_SECONDS } from '../../shared/task';
import { toggleGuards, useRunSettings, validTimeout } from '../tasks/settings';
import { TaskButton } from '../tasks/TaskButton';
import { useTurn } from '../tasks/turns';
import { IconButton } from '../ui/Button';
import { CommitInput, Field } from '../ui/Field';
import { CommandButton } from '../workbench/CommandButton';
import { notify } from '../workbench/notices';
import { JobChoice } from './JobChoice';

export function RunButtons() {
  const running = useTurn((turn) => turn.running);
  return (
    <>
      <TaskButton command="run.start" variant="primary" icon={Play}>
        Run
      </TaskButton>
      <JobChoice />
      <CommandButton command="run.stop" icon={Square} disabled={!running}>
        Stop
      </CommandButton>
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
    <>
      <IconButton
        icon={Fence}
        label="Guard bands"
        title={`Guard bands are ${guards ? 'on' : 'off'}. With them, Run reports writes outside a buffer, unwritten outputs, and new NaN or Inf.`}
        aria-pressed={guards}
        onClick={toggleGuards}
      />
      <Field label="Timeout">
        <CommitInput
          size={5}
          title="A run that takes longer than this many seconds is ended"
          value={`${timeout} s`}
          onCommit={setTimeLimit}
        />
      </Field>
    </>
  );
}

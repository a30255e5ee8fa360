import { Filter, RotateCcw, X } from 'lucide-react';
import { memo, useState } from 'react';
import { itemText, parseItem, type DebugReport } from '../../shared/debug/model';
import type { DebugView } from '../../shared/debug/view';
import { formatCount, formatShape } from '../../shared/format';
import { useTurn } from '../tasks/turns';
import { IconButton } from '../ui/Button';
import { CommitInput, Select } from '../ui/Field';
import { Spinner } from '../ui/Spinner';
import { Toolbar } from '../ui/Toolbar';
import { CommandButton } from '../workbench/CommandButton';
import { attempt } from '../workbench/notices';
import { chooseLaunch, currentLine, findFirstWhere } from './actions';
import { commandOf, STEPS, titleOf } from './steps';
import { go, toRecordedJob, useDebug, useRecording } from './store';

const refuse = (failure: string) => useDebug.setState({ failure });

function StepButtons({ back }: { back: boolean }) {
  return (
    <span className={`debug-steps ${back ? 'back' : ''}`}>
      {STEPS.map((step) => (
        <CommandButton
          key={step.kind}
          variant="quiet"
          command={commandOf(step, back)}
          icon={step.icon}
          aria-label={titleOf(step, back)}
        />
      ))}
    </span>
  );
}

/** No step changes it. */
export const DebugToolbar = memo(function DebugToolbar() {
  const recording = useRecording(({ underWay }) => !!underWay);
  return (
    <Toolbar label="Steps">
      <StepButtons back />
      <StepButtons back={false} />
      <span className="spacer" />
      {recording ? (
        <Spinner />
      ) : (
        <CommandButton
          variant="quiet"
          command="debug.restart"
          icon={RotateCcw}
          aria-label="Record again"
        />
      )}
      <CommandButton variant="quiet" command="debug.end" icon={X} aria-label="End debugging" />
    </Toolbar>
  );
});

/** While it is dragged it shows where the pointer is, and asks for one stop at a time. */
function StopSlider({ view: { at, stops } }: { view: DebugView }) {
  const [wanted, setWanted] = useState<{ stop: number }>();
  async function slide(stop: number) {
    if (wanted) return setWanted(Object.assign(wanted, { stop }));
    const latest = { stop };
    setWanted(latest);
    for (let asked; asked !== latest.stop;) await go({ kind: 'stop', stop: (asked = latest.stop) });
    setWanted(undefined);
  }
  return (
    <>
      <span className="muted">Stop</span>
      <div>
        <input
          type="range"
          aria-label="Stop"
          min={0}
          max={stops - 1}
          value={wanted?.stop ?? at.stop}
          onChange={({ target }) => void slide(Number(target.value))}
        />
        <span className="muted">
          {formatCount(at.stop + 1)} of {formatCount(stops)}
        </span>
      </div>
    </>
  );
}

/** Which launch, which work-item, and which of its stops. */
export function Whereabouts({ report, view }: { report: DebugReport; view: DebugView }) {
  const running = useTurn((turn) => turn.running);
  const { step, pass, launch, global } = report.recording!;
  const steps = report.steps.map(
    (kernel, i) => [`${i + 1}`, report.steps.length > 1 ? `${i + 1}. ${kernel}` : kernel] as const,
  );

  function choosePass(text: string) {
    if (/^\s*[1-9]\d{0,8}\s*$/.test(text)) void chooseLaunch(step, Number(text));
    else refuse('A pass is a whole number, from 1.');
  }
  function chooseItem(text: string) {
    const id = parseItem(text);
    if (id) void go({ kind: 'item', id });
    else refuse('A work-item is one to three whole numbers, as in 3, 17.');
  }
  return (
    <div className="debug-whereabouts">
      <span className="muted">Launch</span>
      <div>
        <Select
          aria-label="Launch"
          title={`Launch ${launch} of the job`}
          disabled={running}
          value={`${step}`}
          options={steps}
          onChoose={(chosen) => void chooseLaunch(Number(chosen), 1)}
        />
        <span className="muted">pass</span>
        <CommitInput
          aria-label="Pass"
          title="The pass of the loops around this step, from 1"
          size={4}
          value={`${pass}`}
          onCommit={choosePass}
        />
      </div>
      <span className="muted">Work-item</span>
      <div>
        <CommitInput
          aria-label="Work-item"
          title="Its global ids"
          size={11}
          value={itemText(view.id)}
          onCommit={chooseItem}
        />
        <span className="muted spacer ellipsis">of {formatShape(global)}</span>
        <IconButton
          icon={Filter}
          label="The first work-item where…"
          onClick={() => void attempt(() => (toRecordedJob(), findFirstWhere(currentLine()!)))}
        />
      </div>
      <StopSlider view={view} />
    </div>
  );
}

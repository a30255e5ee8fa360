import { CircleCheck, CircleX, TriangleAlert, Wrench } from 'lucide-react';
import { useRef } from 'react';
import { SHOWN, type DataSample } from '../../shared/data/preview';
import { formatShape, plural } from '../../shared/format';
import { isError, type Fix, type Problem } from '../../shared/problem';
import { laneCount } from '../../shared/types/lanes';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { Spinner } from '../ui/Spinner';
import { currentJob } from './document';
import { usesOf } from './edits/rename';
import {
  acceptPreview,
  chooseDataFile,
  closePreview,
  setFit,
  tryFix,
  usePreview,
  type Findings,
} from './preview';
import { sideEffectsOf, summaryOf } from './preview-text';
import { ColumnHeading, FieldColumns } from './PreviewColumns';
import { PreviewGrid, PreviewLines, Thumbnail } from './PreviewGrid';
import { PreviewOptions } from './PreviewOptions';
import './preview.css';

function linesAbove({ above, aboveCount }: NonNullable<DataSample['table']>) {
  const earlier = aboveCount - above.length;
  return [
    ...(earlier ? [{ role: `Skipped, ${plural(earlier, 'earlier line')}`, text: '' }] : []),
    ...above.map((line) => ({ ...line, role: line.header ? 'Header' : 'Skipped' })),
  ];
}

const usesIn = ({ trial, sample }: Findings) => trial?.uses ?? sample?.uses ?? [];

/** Whether each part of an element is given a column. Otherwise columns are ticked. */
function choosesByField({ type, sample }: Findings): boolean {
  const lanes = type ? laneCount(type) : 1;
  return !!sample?.choices && lanes > 1 && lanes <= SHOWN.columns;
}

function FileContents({ found, sample }: { found: Findings; sample: DataSample }) {
  const { grid, table, lines = [], thumbnail, choices } = sample;
  const uses = usesIn(found);
  const heading = (i: number) => (
    <ColumnHeading {...{ sample, uses }} column={i + 1} tickable={!choosesByField(found)} />
  );
  return (
    <section className="preview-file" aria-label="In the file">
      <h3>In the file</h3>
      <PreviewLines label="Lines above the rows" lines={table ? linesAbove(table) : []} />
      {grid && (
        <PreviewGrid
          label="The first rows"
          grid={grid}
          corner={table ? 'Line' : 'Index'}
          heading={choices && heading}
          isUnused={choices && ((i) => !uses.some(({ column }) => column === i + 1))}
        />
      )}
      <PreviewLines label="The first lines" lines={lines} />
      <PreviewLines
        label="Lines below the rows"
        lines={table?.footer.map((line) => ({ ...line, role: 'Skipped at the end' })) ?? []}
      />
      {thumbnail && <Thumbnail {...thumbnail} />}
    </section>
  );
}

function BufferContents({ found, expected }: { found: Findings; expected: boolean }) {
  const { buffer, type, shape, trial, step, problems = [] } = found;
  const title = expected ? `Expected in ${buffer}` : `In ${buffer}`;
  const absent = step
    ? 'Its values appear once the whole file is read.'
    : problems.some(isError)
      ? "It can't take the file as it is read now."
      : 'Only a run can tell whether the file fits here.';
  return (
    <section className="preview-buffer" aria-label={title}>
      <h3>
        {title}{' '}
        <span className="muted">
          {[shape && formatShape(shape), type?.name].filter(Boolean).join(' of ')}
        </span>
      </h3>
      {choosesByField(found) && (
        <FieldColumns sample={found.sample!} uses={usesIn(found)} type={type!} />
      )}
      {trial?.elements ? (
        <PreviewGrid
          label={`The first elements of ${buffer}`}
          grid={trial.elements}
          corner="Index"
        />
      ) : (
        <p className="muted">{absent}</p>
      )}
    </section>
  );
}

function Objection({ problem, onFix }: { problem: Problem; onFix: (fix: Fix) => void }) {
  const { severity, message, hints = [], fixes = [] } = problem;
  const Icon = isError(problem) ? CircleX : TriangleAlert;
  return (
    <div className={`preview-verdict ${severity}`}>
      <Icon size={15} role="img" aria-label={severity} />
      <div>
        <p>{message}</p>
        {!fixes.length &&
          hints.map((hint) => (
            <p key={hint} className="muted">
              {hint}
            </p>
          ))}
        {fixes.map((fix, i) => (
          <Button key={i} icon={Wrench} onClick={() => onFix(fix)}>
            {fix.title}
          </Button>
        ))}
      </div>
    </div>
  );
}

function Verdict({ found, onFix }: { found: Findings; onFix: (fix: Fix) => void }) {
  const { step, problems = [], trial, buffer } = found;
  return (
    <div
      className="preview-verdicts"
      role="status"
      aria-label="Problems with the file"
      aria-busy={!!step}
    >
      {step && (
        <div className="preview-verdict">
          <Spinner />
          <p>{step === 'trying' ? 'Reading the whole file as a run will…' : 'Reading the file…'}</p>
        </div>
      )}
      {trial && !problems.length && (
        <div className="preview-verdict fits">
          <CircleCheck size={15} aria-hidden />
          <p>The whole file was read as a run reads it, and it fits {buffer}.</p>
        </div>
      )}
      {problems.map((problem, i) => (
        <Objection key={i} {...{ problem, onFix }} />
      ))}
    </div>
  );
}

/** A data file as it will be read, with the means to read it another way. */
export function PreviewDialog() {
  const { draft, found } = usePreview();
  const accept = useRef<HTMLButtonElement>(null);
  if (!draft || !found) return null;
  const { path, fit, isNew, edits } = draft;
  const { spec, buffer, sample, fitted, step } = found;
  function onFix(fix: Fix) {
    // The button goes with its problem.
    accept.current?.focus();
    tryFix(fix);
  }
  const unfitted =
    fit && !fitted && step ? `Until the file is read, ${buffer} keeps its size.` : '';
  const isUsed = usesOf(currentJob(), 'buffer', buffer).length > 0;
  return (
    <Dialog
      className="preview"
      label={`Preview of ${spec.file}`}
      needsAnswer
      first={accept}
      onDismiss={closePreview}
    >
      <header>
        <h2 className="mono">{spec.file}</h2>
        <span className="muted spacer">{summaryOf(found)}</span>
        <Button onClick={() => void chooseDataFile(path)}>Another file…</Button>
      </header>
      {sample && <PreviewOptions {...{ spec, sample }} />}
      <div className="preview-sides">
        {sample && <FileContents {...{ found, sample }} />}
        <BufferContents found={found} expected={path[0] === 'expect'} />
      </div>
      <Verdict {...{ found, onFix }} />
      <footer>
        {path[0] === 'buffers' && (
          <label>
            <input type="checkbox" checked={fit} onChange={() => setFit(!fit)} />
            Give {buffer} the file&apos;s size
          </label>
        )}
        <span className="muted spacer">
          {unfitted || sideEffectsOf([...edits, ...(fitted ?? [])], isUsed)}
        </span>
        <Button ref={accept} variant="primary" onClick={acceptPreview}>
          {isNew ? 'Load' : 'Apply'}
        </Button>
        <Button onClick={closePreview}>Cancel</Button>
      </footer>
    </Dialog>
  );
}

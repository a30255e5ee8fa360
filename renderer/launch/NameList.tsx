import { X } from 'lucide-react';
import { freeName } from '../../shared/job/infer';
import { valueAt } from '../../shared/job/json';
import { stepKind, STEP_DEFINITIONS } from '../../shared/job/schema';
import type { JobEdit, JobPath } from '../../shared/problem';
import { NAMES, stepsOf, type PlacedStep } from '../job-names/names';
import { Select } from '../ui/Field';
import { useJobView, type JobView } from './context';
import { editJob } from './document';
import { isInside } from './edits/rearrange';
import { marked } from './focus';
import { NotesAt } from './Notes';
import { describeStep } from './stepKinds';

interface Candidate {
  readonly name: string;
  readonly title: string;
  /** What must happen for the name to exist. */
  readonly edit?: JobEdit;
}

/** Every other step that has an event. One without an id gets it on being chosen. */
function eventsFor(view: JobView, path: JobPath): Candidate[] {
  const ids = NAMES.event(view);
  const candidate = ({ step, path: at }: PlacedStep): Candidate[] => {
    const kind = stepKind(step);
    const own = (valueAt(step, ['id']) ?? valueAt(step, ['userEvent'])) as string | undefined;
    const title = describeStep({ step, path: at });
    if (own) return [{ name: own, title }];
    if (!('id' in STEP_DEFINITIONS[kind].schema.shape)) return [];
    const context = valueAt(step, [kind]);
    const words = [kind !== 'kernel' && kind, typeof context === 'string' && context];
    const name = freeName(
      words
        .filter(Boolean)
        .join('_')
        .replace(/\W|^\d/g, '_'),
      (id) => ids.includes(id),
    );
    return [{ name, title, edit: { path: [...at, 'id'], value: name } }];
  };
  return stepsOf(view.job).flatMap((placed) =>
    isInside(path, placed.path) ? [] : candidate(placed),
  );
}

interface Props {
  readonly path: JobPath;
  readonly label: string;
  readonly of: keyof typeof NAMES;
  /** The list may go when its last name does. */
  readonly optional: boolean;
}

/** Several names, each with a button that removes it, and a list of those to add. */
export function NameList({ path, label, of, optional }: Props) {
  const view = useJobView();
  const names = (valueAt(view.job, path) ?? []) as string[];
  const all: Candidate[] =
    of === 'event' ? eventsFor(view, path) : NAMES[of](view).map((name) => ({ name, title: name }));
  const candidates = all.filter(({ name }) => !names.includes(name));
  const add = ({ name, edit }: Candidate) =>
    editJob(...(edit ? [edit] : []), { path: [...path, names.length], value: name });
  return (
    <>
      <div className="launch-chips">
        {names.map((name, i) => (
          <span key={i} className="launch-chip mono">
            <span>{name}</span>
            {(optional || names.length > 1) && (
              <button
                type="button"
                aria-label={`Remove ${name} from ${label}`}
                onClick={() => editJob({ path: names.length > 1 ? [...path, i] : path })}
              >
                <X size={12} aria-hidden />
              </button>
            )}
          </span>
        ))}
        <Select
          className="launch-add"
          aria-label={label}
          {...marked(path)}
          value=""
          options={[
            ['', candidates.length ? 'Add…' : 'Nothing to add'],
            ...candidates.map(({ title }) => title),
          ]}
          onChoose={(chosen) => add(candidates.find(({ title }) => title === chosen)!)}
        />
      </div>
      <NotesAt path={path} deep />
    </>
  );
}

import { useId } from 'react';
import type { PlacedLaunch } from '../../shared/job/launches';
import { editJob } from './document';
import { describeSize, JobField } from './JobField';
import { NotesAt } from './Notes';
import { Row } from './Section';
import '../ui/segments.css';

/** `neutral` is what an axis gets when another is filled in, or when the launch gains it. */
const SIZES = [
  { key: 'global', title: 'Global', name: 'Global size', neutral: 1, placeholder: undefined },
  { key: 'local', title: 'Local', name: 'Local size', neutral: 1, placeholder: 'auto' },
  { key: 'offset', title: 'Offset', name: 'Offset', neutral: 0, placeholder: '0' },
] as const;

const AXES = ['x', 'y', 'z'];

const resized = (sizes: readonly unknown[] | undefined, length: number, neutral: number) =>
  Array.from({ length }, (_, axis) => sizes?.[axis] ?? neutral);

export function Dimensions({ step, path }: PlacedLaunch) {
  const group = useId();
  const choose = (count: number) =>
    editJob(
      ...SIZES.map(({ key, neutral }) => ({
        path: [...path, key],
        value: step[key] && resized(step[key], count, neutral),
      })),
    );
  return (
    <div className="segments launch-segments" role="radiogroup" aria-label="Dimensions">
      {[1, 2, 3].map((count) => (
        <label key={count}>
          <input
            type="radio"
            name={group}
            checked={step.global.length === count}
            onChange={() => choose(count)}
          />
          {count}D
        </label>
      ))}
    </div>
  );
}

export function WorkSizes({ step, path }: PlacedLaunch) {
  const { length } = step.global;
  // A reference launch takes no offset.
  const rows = path[0] === 'steps' ? SIZES : SIZES.slice(0, 2);
  return (
    <>
      {rows.map(({ key, title, name, neutral, placeholder }) => {
        const set = (axis: number, value: unknown) => {
          const sizes = resized(step[key], length, neutral);
          sizes[axis] = value ?? neutral;
          // The driver chooses the whole of a local size or none of it.
          const cleared = value === undefined && (key === 'local' || sizes.every((n) => n === 0));
          editJob({ path: [...path, key], value: cleared ? undefined : sizes });
        };
        return (
          <Row key={key} label={title}>
            {AXES.slice(0, length).map((letter, axis) => (
              <JobField
                key={letter}
                path={[...path, key, axis]}
                label={`${name} ${letter}`}
                placeholder={placeholder}
                optional={key !== 'global'}
                describe={describeSize(name, neutral)}
                onValue={(value) => set(axis, value)}
              />
            ))}
            <NotesAt path={[...path, key]} />
          </Row>
        );
      })}
    </>
  );
}

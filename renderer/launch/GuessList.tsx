import { guessedText, subjectOf } from '../../shared/job/guess';
import { useJobView } from './context';
import { focusAt } from './focus';
import { Section } from './Section';

/** Each value that is still a guess, and why. */
export function GuessList() {
  const { job, guesses } = useJobView();
  if (!guesses.length) return null;
  return (
    <Section title="Guesses" detail="Until you set them">
      <ul className="launch-guesses">
        {guesses.map(({ path, place, reason }) => (
          <li key={String(path)}>
            <button type="button" className="mono" onClick={() => focusAt(place)}>
              {subjectOf(path)} = {guessedText(job, place)}
            </button>
            <span className="muted">{reason}</span>
          </li>
        ))}
      </ul>
    </Section>
  );
}

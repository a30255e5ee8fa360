import { parseLimit } from '../../shared/compare/model';
import { CommitInput, Field } from '../ui/Field';
import { notify } from '../workbench/notices';
import { useCompareChoices } from './choice';

const LIMITS = [
  { name: 'atol', label: 'Absolute' },
  { name: 'rtol', label: 'Relative' },
  { name: 'ulp', label: 'ULP' },
] as const;

export function ToleranceFields() {
  const tolerance = useCompareChoices((state) => state.tolerance);
  const stated = LIMITS.some(({ name }) => tolerance[name] !== undefined);

  function setLimit(name: string, text: string): void {
    const limit = parseLimit(text);
    if (text.trim() && limit === undefined)
      notify(`A tolerance is a number from 0. "${text}" is not.`);
    else useCompareChoices.setState({ tolerance: { ...tolerance, [name]: limit } });
  }
  return (
    <div className="compare-tolerance" role="group" aria-label="Tolerance">
      Tolerance
      {LIMITS.map(({ name, label }) => (
        <Field key={name} label={label}>
          <CommitInput
            size={5}
            placeholder={stated ? '0' : 'auto'}
            title="With all three empty, each buffer has the tolerance of the job's expect, or a usual one"
            value={String(tolerance[name] ?? '')}
            onCommit={(text) => setLimit(name, text)}
          />
        </Field>
      ))}
    </div>
  );
}

import { SearchX } from 'lucide-react';
import { useEffect, useMemo, useRef } from 'react';
import { explainError, type ErrorExplanation } from '../../shared/opencl/explain';
import { ManualLink } from '../manual/ManualLink';
import { ruleTopic } from '../manual/problem-topics';
import { EmptyState } from '../ui/EmptyState';
import { Input } from '../ui/Field';
import { ListBox, moveInList } from '../ui/ListBox';
import { Toolbar } from '../ui/Toolbar';
import { searchErrors } from './reference';
import { useReference } from './store';
import './errors.css';

function Section({ title, items }: { title: string; items: readonly string[] }) {
  if (!items.length) return null;
  return (
    <>
      <h4>{title}</h4>
      <ul className="bullets">
        {items.map((item) => (
          <li key={item}>{item}</li>
        ))}
      </ul>
    </>
  );
}

function Entry({ entry, call }: { entry: ErrorExplanation; call?: string }) {
  const { code, name, meaning, causes, advice } = entry;
  const likely = explainError(code, call).causes;
  const rules = ruleTopic(code);
  const others = causes.filter((cause) => !likely.includes(cause));
  return (
    <article className="error-entry" aria-label={name} tabIndex={0}>
      <h3>{name}</h3>
      <p className="mono muted">
        {code} · 0x{(code >>> 0).toString(16).toUpperCase()}
      </p>
      <p className="error-meaning">{meaning}</p>
      <Section title={call ? `Usual causes from ${call}` : 'Usual causes'} items={likely} />
      <Section title="What to try" items={advice} />
      <Section title="Causes from other calls" items={others} />
      {rules && (
        <p className="error-meaning">
          The workbench checks a job for some of these causes before it launches a kernel.{' '}
          <ManualLink topic={rules} />
        </p>
      )}
    </article>
  );
}

export function ErrorsPage() {
  const { search, code, call, opened } = useReference();
  const field = useRef<HTMLInputElement>(null);
  useEffect(() => field.current?.select(), [opened]);
  const entries = useMemo(() => searchErrors(search), [search]);
  const shown = entries.find((entry) => entry.code === code) ?? entries[0];
  const list = {
    label: 'Error codes',
    items: entries.map((entry) => ({
      id: String(entry.code),
      content: (
        <span className="error-item mono" title={entry.name}>
          <span className="muted">{entry.code}</span> <span className="ellipsis">{entry.name}</span>
        </span>
      ),
    })),
    selected: shown && String(shown.code),
    onSelect: (id: string) => useReference.setState({ code: Number(id), call: undefined }),
  };
  return (
    <div className="list-page errors-page">
      <div>
        <Toolbar label="Search">
          <Input
            ref={field}
            aria-label="Search errors"
            placeholder="A number, a name, words or a log line"
            value={search}
            onKeyDown={(event) => moveInList(event, list)}
            onChange={({ target }) =>
              useReference.setState({ search: target.value, code: undefined, call: undefined })
            }
          />
        </Toolbar>
        <ListBox {...list} />
      </div>
      <div>
        {shown ? (
          <Entry key={shown.code} entry={shown} call={call} />
        ) : (
          <EmptyState icon={SearchX} title="No error matches">
            Try a number such as -54 or 0xFFFFFFCA, a part of a name, or fewer words.
          </EmptyState>
        )}
      </div>
    </div>
  );
}

import { useRef, useState, type ComponentProps, type KeyboardEvent, type ReactNode } from 'react';
import { historyKey } from './historyKey';
import './Field.css';

/** A label beside one control. */
export function Field({ label, children }: { label: ReactNode; children: ReactNode }) {
  return (
    <label className="field">
      <span className="field-label">{label}</span>
      {children}
    </label>
  );
}

export function Input({ className = '', ...rest }: ComponentProps<'input'>) {
  return <input className={`input ${className}`} spellCheck={false} {...rest} />;
}

interface CommitInputProps extends Omit<ComponentProps<'input'>, 'value' | 'onChange'> {
  readonly value: string;
  readonly onCommit: (text: string) => void;
}

/** Makes the field that has the focus hand over what was typed, as it does when it is left. */
export function commitField(): void {
  const field = document.activeElement;
  if (!(field instanceof HTMLInputElement)) return;
  field.blur();
  field.focus();
}

/** Hands its text over on Enter (Ctrl+Enter too) or on leaving. Escape drops what was typed. */
export function CommitInput({ value, onCommit, ...rest }: CommitInputProps) {
  const [draft, setDraft] = useState<string>();
  /** The text that one step of Undo or of Redo leads to. */
  const steps = useRef<{ undo?: string; redo?: string }>({});
  const typed = draft !== undefined && draft !== value;
  function commit() {
    if (typed) {
      steps.current = { undo: value };
      onCommit(draft);
    }
    setDraft(undefined);
  }
  function step(direction: 'undo' | 'redo') {
    const text = typed ? (direction === 'undo' ? value : undefined) : steps.current[direction];
    if (text === undefined) return;
    steps.current = direction === 'undo' ? { redo: draft ?? value } : { undo: value };
    setDraft(undefined);
    if (text !== value) onCommit(text);
  }
  function onKeyDown(event: KeyboardEvent) {
    if (event.key === 'Enter') commit();
    if (event.key === 'Escape') setDraft(undefined);
    const direction = historyKey(event);
    if (!direction) return;
    event.preventDefault();
    step(direction);
  }
  return (
    <Input
      {...rest}
      value={draft ?? value}
      onChange={(event) => setDraft(event.target.value)}
      onBlur={commit}
      onKeyDown={onKeyDown}
      data-typed={typed || undefined}
    />
  );
}

interface SelectProps<Value extends string> extends Omit<ComponentProps<'select'>, 'onChange'> {
  readonly value: Value | undefined;
  /** A value alone is its own title. `children` come after these. */
  readonly options?: readonly (Value | readonly [value: Value, title: string])[];
  readonly onChoose: (value: Value) => void;
}

export function Select<Value extends string>(props: SelectProps<Value>) {
  const { className = '', options = [], onChoose, children, ...rest } = props;
  const pairs = options.map((option) => (typeof option === 'string' ? [option, option] : option));
  return (
    <select
      className={`input ${className}`}
      onChange={({ target }) => onChoose(target.value as Value)}
      {...rest}
    >
      {pairs.map(([value, title], index) => (
        <option key={index} value={value}>
          {title}
        </option>
      ))}
      {children}
    </select>
  );
}

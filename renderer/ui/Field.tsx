import { useState, type ComponentProps, type ReactNode } from 'react';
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

/** Hands its text over on Enter (Ctrl+Enter too) or on leaving. Escape drops what was typed. */
export function CommitInput({ value, onCommit, ...rest }: CommitInputProps) {
  const [draft, setDraft] = useState<string>();
  const commit = () => {
    if (draft !== undefined && draft !== value) onCommit(draft);
    setDraft(undefined);
  };
  return (
    <Input
      {...rest}
      value={draft ?? value}
      onChange={(event) => setDraft(event.target.value)}
      onBlur={commit}
      onKeyDown={({ key }) => {
        if (key === 'Enter') commit();
        if (key === 'Escape') setDraft(undefined);
      }}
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

import { RotateCcw } from 'lucide-react';
import { useId, useRef, useState, useSyncExternalStore } from 'react';
import { messageOf } from '../../shared/problem';
import type { Setting } from '../feature';
import { IconButton } from '../ui/Button';
import { CommitInput, Select } from '../ui/Field';
import { keepInView } from '../ui/keepInView';

export function SettingRow({ setting }: { setting: Setting }) {
  const { title, about, control, usual } = setting;
  const value = useSyncExternalStore(setting.subscribe, setting.read);
  const [refusal, setRefusal] = useState<{ message: string; value: string }>();
  const message = refusal?.value === value ? refusal.message : undefined;
  const row = useRef<HTMLDivElement>(null);
  const id = useId();

  function write(text: string) {
    try {
      setting.write(text);
      setRefusal(undefined);
    } catch (error) {
      setRefusal({ message: messageOf(error), value });
    }
  }
  function reset() {
    setting.reset();
    setRefusal(undefined);
    // The button goes, and would take the keyboard with it.
    row.current!.querySelector<HTMLElement>('input, select')!.focus();
  }

  const named = { id, 'aria-describedby': `${id}-about` };
  const usualTitle = Array.isArray(control) ? control.find(([one]) => one === usual)[1] : usual;
  return (
    <div ref={row} className={`setting ${value === usual ? '' : 'changed'}`}>
      <div>
        <label htmlFor={id}>{title}</label>
        {value !== usual && <span className="muted"> · changed from {usualTitle || 'empty'}</span>}
        <p id={`${id}-about`} className="muted">
          {about}
        </p>
        {message && (
          <p key={message} ref={keepInView} role="alert">
            {message} Nothing was changed.
          </p>
        )}
      </div>
      <div className="setting-control">
        {control === 'tick' ? (
          <input
            {...named}
            type="checkbox"
            checked={value === 'on'}
            onChange={({ target }) => write(target.checked ? 'on' : 'off')}
          />
        ) : control === 'text' ? (
          <CommitInput {...named} value={value} onCommit={write} />
        ) : (
          <Select {...named} value={value} options={control} onChoose={write} />
        )}
        {value !== usual && (
          <IconButton icon={RotateCcw} label={`Reset ${title}`} onClick={reset} />
        )}
      </div>
    </div>
  );
}

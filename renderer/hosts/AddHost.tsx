import { Plus } from 'lucide-react';
import { useState, type FormEvent } from 'react';
import { hostNameFault } from '../../shared/device/host-name';
import { IconButton } from '../ui/Button';
import { Input } from '../ui/Field';
import { connectHost } from './actions';

export const HOST_FIELD_ID = 'new-host';

export function AddHost() {
  const [text, setText] = useState('');
  const [fault, setFault] = useState<string>();

  function onSubmit(event: FormEvent) {
    event.preventDefault();
    const name = text.trim();
    const found = hostNameFault(name);
    setFault(found);
    if (found) return;
    setText('');
    void connectHost(name);
  }

  return (
    <form className="add-host" onSubmit={onSubmit}>
      <Input
        id={HOST_FIELD_ID}
        aria-label="Host to add"
        aria-invalid={!!fault}
        placeholder="user@host, or SSH alias"
        value={text}
        onChange={({ target }) => {
          setText(target.value);
          setFault(undefined);
        }}
      />
      <IconButton type="submit" icon={Plus} label="Add Host" />
      {fault && <p role="alert">{fault}</p>}
    </form>
  );
}

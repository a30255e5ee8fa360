import { Plus } from 'lucide-react';
import { useState, type FormEvent } from 'react';
import { expandHostNames, hostNameFault } from '../../shared/device/host-name';
import { srunOptionsFault } from '../../shared/device/srun-options';
import { IconButton } from '../ui/Button';
import { Input } from '../ui/Field';
import { connectHost } from './actions';

export const HOST_FIELD_ID = 'new-host';
export const SRUN_EXAMPLE = '--account=lab --gpus=1 --time=60';

export function AddHost() {
  const [text, setText] = useState('');
  const [srun, setSrun] = useState('');
  const slurm = /^\s*slurm:(?!\d+\s*$)/.test(text);
  const [fault, setFault] = useState<string>();

  function onSubmit(event: FormEvent) {
    event.preventDefault();
    const name = text.trim();
    const found = hostNameFault(name) ?? (slurm ? srunOptionsFault(srun) : undefined);
    setFault(found);
    if (found) return;
    setText('');
    for (const each of expandHostNames([name])) void connectHost(each, slurm ? { srun } : {});
  }

  return (
    <form className="add-host" onSubmit={onSubmit}>
      <Input
        id={HOST_FIELD_ID}
        aria-label="Host to add"
        aria-invalid={!!fault}
        placeholder="user@host, or slurm:…"
        value={text}
        onChange={({ target }) => {
          setText(target.value);
          setFault(undefined);
        }}
      />
      <IconButton type="submit" icon={Plus} label="Add Host" />
      {slurm && (
        <Input
          aria-label="Options for srun"
          placeholder={SRUN_EXAMPLE}
          value={srun}
          onChange={({ target }) => {
            setSrun(target.value);
            setFault(undefined);
          }}
        />
      )}
      {fault && <p role="alert">{fault}</p>}
    </form>
  );
}

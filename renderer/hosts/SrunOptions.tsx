import { parseSrunOptions } from '../../shared/device/srun-options';
import { useHosts } from '../devices/hosts';
import { CommitInput } from '../ui/Field';
import { attempt } from '../workbench/notices';
import { connectHost } from './actions';
import { SRUN_EXAMPLE } from './AddHost';

/** A Slurm host's options. They can change while it is `idle`, with no job. */
export function SrunOptions({ name, idle }: { name: string; idle: boolean }) {
  const srun = useHosts(({ hosts }) => hosts.find((host) => host.name === name)?.srun ?? '');
  if (!idle && !srun) return null;
  function ask(text: string) {
    parseSrunOptions(text);
    return connectHost(name, { srun: text });
  }
  return (
    <CommitInput
      aria-label={`Options for srun of ${name}`}
      title={idle ? 'A change asks Slurm for a node' : 'Disconnect to change the options'}
      placeholder={SRUN_EXAMPLE}
      disabled={!idle}
      value={srun}
      onCommit={(text) => void attempt(() => ask(text))}
    />
  );
}

import { Pin } from 'lucide-react';
import { IconButton } from '../ui/Button';
import { attempt } from '../workbench/notices';
import { pinEntry } from './actions';
import { useHistory } from './store';

export function PinButton({ id }: { id: number }) {
  const pinned = useHistory(({ history }) => history?.pinned === id);
  return (
    <IconButton
      icon={Pin}
      label="Pin as the baseline"
      aria-pressed={pinned}
      onClick={() => attempt(() => pinEntry(pinned ? undefined : id))}
    />
  );
}

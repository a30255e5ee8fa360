import { Eye } from 'lucide-react';
import { valueAt } from '../../shared/job/json';
import { unlessRefused, type Problem } from '../../shared/problem';
import { Button } from '../ui/Button';
import { currentJob } from './document';
import { previewFile } from './preview';

/** On a problem with a data file of the job in front. */
export function PreviewButton({ problem: { path } }: { problem: Problem }) {
  if (
    path?.at(-1) !== 'file' ||
    path.includes('args') ||
    !['buffers', 'expect', 'steps'].includes(String(path[0]))
  )
    return null;
  if (typeof unlessRefused(() => valueAt(currentJob(), path)) !== 'string') return null;
  return (
    <Button icon={Eye} onClick={() => previewFile(path.slice(0, -1))}>
      Preview the file
    </Button>
  );
}

import { Plus, X } from 'lucide-react';
import { freeName } from '../../shared/job/infer';
import { DEFAULT_QUEUE, queueSchema } from '../../shared/job/schema';
import { NAMES } from '../job-names/names';
import { IconButton } from '../ui/Button';
import { removal } from './bufferActions';
import { useJobView } from './context';
import { currentJob, editJob } from './document';
import { usesOf } from './edits/rename';
import { focusAt } from './focus';
import { NameField } from './NameField';
import { NotesAt } from './Notes';
import { Row, Section } from './Section';

/** Gives the new queue's name. */
export function createQueue(): string {
  const name = freeName('queue', (taken) => Object.hasOwn(currentJob().queues ?? {}, taken));
  editJob({ path: ['queues', name], value: {} });
  return name;
}

export const addQueue = (): void => focusAt(['queue', createQueue()]);

function Queue({ name }: { name: string }) {
  const { job } = useJobView();
  const path = ['queues', name];
  const outOfOrder = !!job.queues?.[name]?.outOfOrder;
  // Its steps go back to the default queue.
  const remove = () =>
    editJob(
      ...usesOf(job, 'queue', name).map((use) => ({
        path: use,
        value: use.at(-1) === 'finish' ? DEFAULT_QUEUE : undefined,
      })),
      removal(job, 'queues', name),
    );
  const fixed = name === DEFAULT_QUEUE;
  return (
    <Row>
      <span className="launch-queue">
        {fixed ? (
          <span className="launch-name mono">{name}</span>
        ) : (
          <NameField kind="queue" name={name} />
        )}
      </span>
      <label className="launch-tick" title={queueSchema.shape.outOfOrder.description}>
        <input
          type="checkbox"
          aria-label={`Queue ${name} is out of order`}
          checked={outOfOrder}
          onChange={() =>
            editJob({ path: [...path, 'outOfOrder'], value: !outOfOrder || undefined })
          }
        />
        Out of order
      </label>
      {!fixed && <IconButton icon={X} label={`Remove queue ${name}`} onClick={remove} />}
      <NotesAt path={path} deep />
    </Row>
  );
}

export function Queues() {
  const view = useJobView();
  if (!view.job.queues) return null;
  return (
    <Section
      title="Queues"
      actions={<IconButton icon={Plus} label="Add a queue" onClick={addQueue} />}
    >
      {NAMES.queue(view).map((name) => (
        <Queue key={name} name={name} />
      ))}
    </Section>
  );
}

import type { ReactNode } from 'react';
import { evaluate, type Scope } from '../../shared/expression/compile';
import { formatBytes, formatCount, formatShape } from '../../shared/format';
import { listFrom, numericOf, textOf } from '../../shared/job/fields';
import { wholeSize } from '../../shared/job/params';
import type { Numeric } from '../../shared/job/schema';
import { builtinType } from '../../shared/types/builtin';
import { useJob } from '../job/store';
import { Contents } from './Contents';
import { useJobView } from './context';
import { JobField } from './JobField';
import { NotesAt } from './Notes';
import { Entry, Row } from './Section';

function shapeFrom(text: string): Numeric[] | undefined {
  const sizes = listFrom(text.replace(/(?<=[1-9]\d*)\s*x\s*(?=\d)/g, ','));
  return sizes.length ? sizes.map((size) => numericOf(textOf(size))) : undefined;
}

/** A buffer's shape and contents. `lead` stands before the shape. */
export function Buffer({ name, lead }: { name: string; lead: ReactNode }) {
  const { type } = useJobView().job.buffers![name]!;
  const kernels = useJob((state) => state.kernels);
  const element =
    builtinType(type) ??
    kernels.flatMap(({ args }) => args).find(({ layout }) => layout?.name === type)?.layout;

  const describe = (shape: unknown, scope: Scope) => {
    const sizes = (shape as Numeric[]).map((size) => wholeSize(evaluate(size, scope), 'The size'));
    const count = sizes.reduce((a, b) => a * b);
    const extent = sizes.length > 1 ? formatShape(sizes) : formatCount(count);
    const plain = (shape as Numeric[]).every((size) => typeof size === 'number');
    const bytes = element && formatBytes(count * element.size);
    return [!plain && extent, bytes].filter(Boolean).join(' · ');
  };
  const path = ['buffers', name];
  return (
    <>
      <Row>
        {lead}
        <JobField
          path={[...path, 'shape']}
          label={`Shape of ${name}`}
          parse={shapeFrom}
          describe={describe}
        />
        <NotesAt path={path} />
        <NotesAt path={[...path, 'type']} />
      </Row>
      <Contents buffer={name} />
    </>
  );
}

export function BufferEntry({ name }: { name: string }) {
  const { type } = useJobView().job.buffers![name]!;
  const lead = <span className="launch-lead muted">Shape</span>;
  return (
    <Entry name={name} type={type} label={`Buffer ${name}`}>
      <Buffer name={name} lead={lead} />
    </Entry>
  );
}

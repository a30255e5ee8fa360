import { Ellipsis, FileInput, Image, Layers, PencilLine, Target, Trash2 } from 'lucide-react';
import { useEffect, type ReactNode } from 'react';
import { create } from 'zustand';
import { evaluate, type Scope } from '../../shared/expression/compile';
import { formatBytes, formatCount, formatShape } from '../../shared/format';
import { wholeSize } from '../../shared/job/params';
import { bufferSchema, type Numeric } from '../../shared/job/schema';
import { useJob } from '../job/store';
import { MenuButton } from '../ui/Menu';
import { addExpectation, elementType, removeBuffer } from './bufferActions';
import { Contents } from './Contents';
import { useJobView } from './context';
import { editJob } from './document';
import { listFrom, numericOf, textOf } from './edits/fields';
import { focusAt } from './focus';
import { AS_TEXT, JobField } from './JobField';
import { KeyRows } from './KeyRows';
import { Layout } from './Layout';
import { NameField } from './NameField';
import { NotesAt } from './Notes';
import { chooseDataFile } from './preview';
import { Row } from './Section';
import { useFileDrop } from './useFileDrop';

/** The id of the list of type names. */
export const TYPE_LIST = 'launch-types';

/** The buffer that shows its name and type under its argument. */
const useDeclared = create<{ readonly name?: string; readonly memoryOf?: string }>(() => ({}));

const MEMORY_KEYS = ['in', 'offset', 'svm'];
const MEMORY_TITLES = { in: 'Lies in', svm: 'SVM' };

function shapeFrom(text: string): Numeric[] | undefined {
  const sizes = listFrom(text.replace(/(?<=[1-9]\d*)\s*x\s*(?=\d)/g, ','));
  return sizes.length ? sizes.map((size) => numericOf(textOf(size))) : undefined;
}

export function BufferMenu({ name }: { name: string }) {
  const { job } = useJobView();
  const { image } = job.buffers![name]!;
  const declare = () => {
    useDeclared.setState({ name });
    focusAt(['buffer', name]);
  };
  const groups = () => [
    [
      {
        title: 'Load a file…',
        icon: FileInput,
        detail: 'or drop one',
        run: () => void chooseDataFile(['buffers', name, 'init']),
      },
      {
        title: 'Expect a result',
        icon: Target,
        disabled: !!job.expect?.[name],
        run: () => addExpectation(name),
      },
    ],
    [
      { title: 'Rename or retype', icon: PencilLine, run: declare },
      {
        title: image ? 'Make it a buffer' : 'Make it an image',
        icon: Image,
        run: () => editJob({ path: ['buffers', name, 'image'], value: image ? undefined : {} }),
      },
      {
        title: 'Sub-buffer or SVM',
        icon: Layers,
        run: () => useDeclared.setState({ memoryOf: name }),
      },
      { title: 'Remove', icon: Trash2, run: () => removeBuffer(name) },
    ],
  ];
  return <MenuButton label={`Actions for buffer ${name}`} icon={Ellipsis} groups={groups} />;
}

function Declaration({ name, children }: { name: string; children?: ReactNode }) {
  return (
    <Row>
      <NameField kind="buffer" name={name} />
      <JobField
        path={['buffers', name, 'type']}
        label={`Type of ${name}`}
        list={TYPE_LIST}
        {...AS_TEXT}
      />
      {children}
    </Row>
  );
}

function Body({ name, lead }: { name: string; lead: ReactNode }) {
  const spec = useJobView().job.buffers![name]!;
  const { type, image, init } = spec;
  const found = useJob((state) => state.build?.shapes?.[name]);
  const unfolded = useDeclared((state) => state.memoryOf === name);
  const special = MEMORY_KEYS.some((key) => key in spec);
  const element = elementType(type);
  const describe = (shape: unknown, scope: Scope) => {
    if (!(shape as Numeric[]).length) return found && formatShape(found);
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
          placeholder={init?.file && "The file's"}
          optional={!!init?.file}
          parse={shapeFrom}
          describe={describe}
        />
        <NotesAt path={path} />
      </Row>
      <Contents path={[...path, 'init']} of={name} type={type} absent={spec.in && 'Shared'} />
      {(special || unfolded) && (
        <KeyRows
          path={path}
          schema={bufferSchema}
          keys={[]}
          extras={MEMORY_KEYS}
          titles={MEMORY_TITLES}
          of={name}
        />
      )}
      {image && (
        <details className="launch-layout">
          <summary>
            Image format:{' '}
            {Object.entries(image)
              .map(([key, value]) => (key.endsWith('Pitch') ? `${key} ${value}` : value))
              .join(', ') || 'as the type and shape imply'}
          </summary>
          <KeyRows path={[...path, 'image']} schema={bufferSchema.shape.image.unwrap()} of={name} />
        </details>
      )}
      <NotesAt path={[...path, 'image']} />
      <Layout type={element} />
    </>
  );
}

interface BufferProps {
  readonly name: string;
  /** Stands before the shape. */
  readonly lead: ReactNode;
  /** The type that goes without saying, since the argument names it. */
  readonly expects?: string;
}

/** A buffer under the argument that takes it. */
export function Buffer({ name, lead, expects }: BufferProps) {
  const { type } = useJobView().job.buffers![name]!;
  const declared = useDeclared((state) => state.name === name) || type !== expects;
  useEffect(() => () => useDeclared.setState({ name: undefined }), [name]);
  return (
    <>
      {declared ? <Declaration name={name} /> : <NotesAt path={['buffers', name, 'type']} />}
      <Body name={name} lead={lead} />
    </>
  );
}

export function BufferEntry({ name }: { name: string }) {
  const drop = useFileDrop(['buffers', name, 'init']);
  return (
    <div className="launch-entry" role="group" aria-label={`Buffer ${name}`} {...drop}>
      <Declaration name={name}>
        <BufferMenu name={name} />
      </Declaration>
      <Body name={name} lead={<span className="launch-lead muted">Shape</span>} />
    </div>
  );
}

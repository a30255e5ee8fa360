import type { ReactNode } from 'react';
import {
  DATA_FORMAT_NAMES,
  DATA_FORMATS,
  findFormat,
  type DataFormat,
} from '../../shared/data/formats';
import type { DataSample } from '../../shared/data/preview';
import { nameOfSeparator, SEPARATOR_NAMES } from '../../shared/data/separators';
import { FILE_OPTIONS, type FileOptions, type Init } from '../../shared/job/schema';
import { SCALARS } from '../../shared/types/scalars';
import { CommitInput, Field, Select } from '../ui/Field';
import { setOptions } from './preview';

interface Props {
  readonly spec: Init;
  readonly sample: DataSample;
}

type Key = keyof FileOptions;
type Pair = readonly [value: FileOptions[Key], title: string];

/** One option from a list. A value of `undefined` leaves it to the reader. */
function pick(key: Key, label: string, { spec }: Props, pairs: readonly Pair[]) {
  const value = spec[key];
  const all = pairs.some((pair) => pair[0] === value)
    ? pairs
    : [...pairs, [value, String(value)] as Pair];
  return (
    <Field key={key} label={label}>
      <Select
        aria-label={label}
        value={String(all.findIndex((pair) => pair[0] === value))}
        options={all.map(([, title], i) => [String(i), title])}
        onChoose={(i) => setOptions({ [key]: all[Number(i)]![0] })}
      />
    </Field>
  );
}

function count(key: 'skip' | 'footer', where: string, { spec, sample }: Props) {
  const label = `Skip ${sample.format === 'raw' ? 'bytes' : 'lines'} at the ${where}`;
  const commit = (text: string) =>
    /^\s*\d{0,15}\s*$/.test(text) && setOptions({ [key]: Number(text) || undefined });
  return (
    <Field key={key} label={label}>
      <CommitInput
        className="preview-count"
        inputMode="numeric"
        placeholder="0"
        value={String(spec[key] ?? '')}
        onCommit={commit}
      />
    </Field>
  );
}

const each = (values: readonly string[]) => values.map((value): Pair => [value, value]);
const found = (what?: string) => (what ? `Found: ${what}` : 'Automatic');
const MARKS: Readonly<Record<string, string>> = { '.': 'point', ',': 'comma' };

/** The control of each option. "columns" has its own, on the table. */
const CONTROLS: Partial<Record<Key, (props: Props) => ReactNode>> = {
  member: (props) =>
    pick('member', 'Array', props, [
      [undefined, found(props.spec.member ? undefined : props.sample.member)],
      ...each(props.sample.members ?? []),
    ]),
  separator(props) {
    const seen =
      props.spec.separator || props.sample.grid?.width === 1
        ? undefined
        : props.sample.table?.separator;
    return pick('separator', 'Separator', props, [
      [undefined, found(seen && nameOfSeparator(seen))],
      ...Object.entries(SEPARATOR_NAMES),
    ]);
  },
  decimal(props) {
    const seen = props.spec.decimal ? undefined : props.sample.table?.decimal;
    return pick('decimal', 'Decimal mark', props, [
      [undefined, found(seen && MARKS[seen])],
      ...Object.entries(MARKS),
    ]);
  },
  skip: (props) => count('skip', 'start', props),
  footer: (props) => count('footer', 'end', props),
  missing: (props) =>
    pick('missing', 'Missing values', props, [
      [undefined, 'Refuse'],
      ['nan', 'nan'],
      [0, '0'],
    ]),
  stored: (props) =>
    pick('stored', 'Stored as', props, [
      [undefined, "The buffer's type"],
      ...each(Object.keys(SCALARS)),
    ]),
  byteOrder: (props) =>
    pick('byteOrder', 'Byte order', props, [
      [props.spec.byteOrder === 'little' ? 'little' : undefined, 'Little-endian'],
      ['big', 'Big-endian'],
    ]),
  channels: (props) =>
    pick('channels', 'Channels', props, [
      [undefined, "The picture's"],
      ['grey', 'Grey'],
      ['rgb', 'RGB'],
      ['rgba', 'RGBA'],
    ]),
  normalize: (props) =>
    pick('normalize', 'Floats get', props, [
      [props.spec.normalize || undefined, '0 to 1'],
      [false, 'The levels'],
    ]),
};

const optionsOf = (format: DataFormat): readonly Key[] => DATA_FORMATS[format].options;

/** How the file is read. */
export function PreviewOptions(props: Props) {
  const { spec, sample } = props;
  function setFormat(format: DataFormat) {
    // Lines to skip are no bytes to skip.
    const idle = FILE_OPTIONS.filter((key) => key in spec).map((key) => [key, undefined]);
    setOptions({
      ...Object.fromEntries(idle),
      format: format === findFormat(spec.file!) ? undefined : format,
    });
  }
  return (
    <div className="preview-options" role="group" aria-label="How it is read">
      <Field label="Format">
        <Select
          aria-label="Format"
          value={sample.format}
          options={DATA_FORMAT_NAMES.map((format) => [format, DATA_FORMATS[format].title])}
          onChoose={setFormat}
        />
      </Field>
      {optionsOf(sample.format).map((key) => CONTROLS[key]?.(props))}
    </div>
  );
}

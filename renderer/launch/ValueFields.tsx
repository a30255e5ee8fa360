import { useId } from 'react';
import { scopeOf, type Scope } from '../../shared/expression/compile';
import { isRecord, valueAt } from '../../shared/job/json';
import type { JobPath } from '../../shared/problem';
import { lanesOf } from '../../shared/types/lanes';
import type { ClType } from '../../shared/types/model';
import { useJobView } from './context';
import { hintOf, valueFrom } from './edits/fields';
import { JobField } from './JobField';
import { NotesAt } from './Notes';
import { Row } from './Section';

interface Props {
  readonly path: JobPath;
  readonly label: string;
  readonly type?: ClType;
}

const LANES_A_ROW = 4;

/** Text and not a list, since flags are combined with `|`. */
function EnumField({ path, label, constants }: Props & { constants: Record<string, number> }) {
  const list = useId();
  const names = Object.keys(constants);
  const describe = (value: unknown, scope: Scope) =>
    names.find((name) => constants[name] === value) ?? hintOf(value, scopeOf(constants, scope));
  return (
    <>
      <JobField {...{ path, label, list, describe }} placeholder="Not set" />
      <datalist id={list}>
        {names.map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
    </>
  );
}

/** A value of any type: a field for a scalar, one a lane for a vector, a row a field for a struct. */
export function ValueFields({ path, label, type }: Props) {
  const value = valueAt(useJobView().job, path);
  if (type?.kind === 'struct' && (value === undefined || isRecord(value))) {
    return (
      <div className="launch-struct">
        {type.fields.map(({ name, type: member }) => (
          <Row
            key={name}
            label={
              <span className="mono" title={`${member.name} ${name}`}>
                {name}
              </span>
            }
          >
            <ValueFields path={[...path, name]} label={`${label}.${name}`} type={member} />
          </Row>
        ))}
        <NotesAt path={path} />
      </div>
    );
  }
  if (
    type?.kind === 'vector' &&
    type.width <= LANES_A_ROW &&
    Array.isArray(value) &&
    value.length === type.width
  ) {
    return (
      <>
        {lanesOf(type).map(({ name }, i) => (
          <JobField key={name} path={[...path, i]} label={`${label}.${name}`} prefix={name} />
        ))}
        <NotesAt path={path} />
      </>
    );
  }
  if (type?.kind === 'scalar' && type.constants) {
    return <EnumField path={path} label={label} constants={type.constants} />;
  }
  if (!type || type.kind === 'scalar')
    return <JobField path={path} label={label} placeholder="Not set" />;
  return <JobField path={path} label={label} placeholder="Not set" parse={valueFrom} />;
}

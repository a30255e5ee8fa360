import { FilePlus2, X } from 'lucide-react';
import { parseFilter } from '../../shared/device/filter';
import { interpolate, type Scope } from '../../shared/expression/compile';
import { isJobFile } from '../../shared/job/schema';
import { useDevices } from '../devices/store';
import { call } from '../ipc';
import { IconButton } from '../ui/Button';
import { Select } from '../ui/Field';
import { attempt } from '../workbench/notices';
import { useJobView } from './context';
import { currentJob, editJob, relativeToJob } from './document';
import { standardOf, withStandard } from './edits/option-text';
import { AS_TEXT, JobField } from './JobField';
import { NamedValues } from './NamedValues';
import { Row, Section } from './Section';

const STANDARDS = ['CL1.1', 'CL1.2', 'CL2.0', 'CL3.0'];

const describeDefine = () => (value: unknown, scope: Scope) =>
  String(value).includes('${') ? interpolate(String(value), scope) : undefined;

async function addSources(): Promise<void> {
  const chosen = (await call('files.choose', undefined)).map(relativeToJob);
  const sources = [...currentJob().sources, ...chosen.filter((path) => !isJobFile(path))];
  if (chosen.length) editJob({ path: ['sources'], value: [...new Set(sources)] });
}

function Sources() {
  const { sources } = useJobView().job;
  return sources.map((source, i) => (
    <Row key={i} label={i ? ' ' : sources.length > 1 ? 'Sources' : 'Source'}>
      <JobField path={['sources', i]} label={`Source ${i + 1}`} {...AS_TEXT} />
      {sources.length > 1 && (
        <IconButton
          icon={X}
          label={`Remove source ${source}`}
          onClick={() => editJob({ path: ['sources', i] })}
        />
      )}
    </Row>
  ));
}

function DeviceFilter() {
  const devices = useDevices((state) => state.listing?.devices);
  const picked = useDevices((state) => state.pickedKey);
  const describe = (text: unknown) => {
    const matches = parseFilter(String(text));
    if (picked) return 'the toolbar overrides it';
    return (
      devices && `${devices.filter((device) => matches(device)).length} of ${devices.length} match`
    );
  };
  return (
    <Row label="Device">
      <JobField
        path={['device']}
        label="Device filter of the job"
        placeholder="Any, or such as gpu fp64"
        {...AS_TEXT}
        describe={describe}
        optional
      />
    </Row>
  );
}

export function Build() {
  const { options } = useJobView().job;
  const standard = standardOf(options);
  const add = (
    <IconButton icon={FilePlus2} label="Add a source" onClick={() => void attempt(addSources)} />
  );
  return (
    <Section title="Build" actions={add}>
      <Sources />
      <Row label="Options">
        <JobField
          path={['options']}
          label="Build options"
          placeholder="None"
          {...AS_TEXT}
          optional
        />
        <Select
          className="launch-standard"
          aria-label="Language version"
          title="-cl-std"
          value={standard}
          options={[...new Set(['', ...STANDARDS, standard])].map((name) => [
            name,
            name || '-cl-std',
          ])}
          onChoose={(name) => editJob({ path: ['options'], value: withStandard(options, name) })}
        />
      </Row>
      <DeviceFilter />
      <NamedValues table="defines" noun="Define" describe={describeDefine} />
    </Section>
  );
}

import { FolderOpen, X } from 'lucide-react';
import { call } from '../ipc';
import { IconButton } from '../ui/Button';
import { Field, Input } from '../ui/Field';
import { runCommand } from '../workbench/commands';
import { attempt } from '../workbench/notices';
import { useCaptureForm, type CaptureForm } from './form';

const { setState } = useCaptureForm;

const choose = (key: 'folder' | 'saveIn') => () =>
  void attempt(async () => {
    const [folder] = await call('files.choose', 'folder');
    if (folder) setState({ [key]: folder });
  });

export function CaptureFields() {
  const form = useCaptureForm();
  const text = (key: keyof CaptureForm, label: string, placeholder: string) => (
    <Field label={label}>
      <Input
        value={String(form[key])}
        placeholder={placeholder}
        onChange={({ target }) => setState({ [key]: target.value })}
        onKeyDown={(event) =>
          event.key === 'Enter' && !event.ctrlKey && !event.metaKey && runCommand('capture.start')
        }
      />
    </Field>
  );
  const tick = (key: 'data' | 'fromSource', label: string, title: string) => (
    <label className="field" title={title}>
      <input type="checkbox" checked={form[key]} onChange={() => setState({ [key]: !form[key] })} />
      {label}
    </label>
  );
  return (
    <div className="capture-fields" role="group" aria-label="Application">
      <div>{text('command', 'Command', './my-app --its-flags')}</div>
      <div>
        {text('folder', 'Folder', 'Where it starts')}
        <IconButton icon={FolderOpen} label="Choose where it starts" onClick={choose('folder')} />
      </div>
      <div>{text('environment', 'Environment', 'NAME=VALUE OTHER="a b"')}</div>
      <div>
        <Field label="Save in">
          <Input readOnly value={form.saveIn ?? ''} placeholder="The workbench's own folder" />
        </Field>
        {form.saveIn && (
          <IconButton
            icon={X}
            label="Save in the workbench's own folder"
            onClick={() => setState({ saveIn: undefined })}
          />
        )}
        <IconButton icon={FolderOpen} label="Choose where to save" onClick={choose('saveIn')} />
      </div>
      <div>
        {text('kernel', 'Kernel', 'All')}
        {text('launch', 'Launch', 'The first of each build')}
      </div>
      <div>
        {tick(
          'data',
          'Copy data',
          'Without it the application is hardly slowed, and jobs start from zeros',
        )}
        {tick(
          'fromSource',
          'Refuse cached binaries',
          'Most applications then build from their sources',
        )}
      </div>
    </div>
  );
}

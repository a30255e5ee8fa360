import { GraduationCap, RotateCcw } from 'lucide-react';
import type { Example } from '../../shared/ipc/files';
import { baseName, directoryOf } from '../../shared/paths';
import { useDocuments } from '../documents/store';
import { isExample } from '../documents/untitled';
import type { Feature } from '../feature';
import { call } from '../ipc';
import { IconButton } from '../ui/Button';
import { updateMenu } from '../workbench/commands';
import { attempt } from '../workbench/notices';
import { openExample, resetExample, useExamples } from './open';
import './examples.css';

function ExampleRow({ example }: { example: Example }) {
  const { name, title, summary, purpose } = example;
  const current = useDocuments(
    ({ active = '' }) => isExample(active) && baseName(directoryOf(active)) === name,
  );
  return (
    <li className="example" aria-current={current}>
      <button type="button" onClick={() => void attempt(() => openExample(name))}>
        <strong>
          {title} <span className="muted">to {purpose}</span>
        </strong>{' '}
        <span className="muted">{summary}</span>
      </button>
      <IconButton
        icon={RotateCcw}
        label={`Reset ${title}`}
        onClick={() => void attempt(() => resetExample(example))}
      />
    </li>
  );
}

function ExampleList() {
  const { examples } = useExamples();
  return (
    <div className="examples">
      <ul>
        {examples.map((example) => (
          <ExampleRow key={example.name} example={example} />
        ))}
      </ul>
      <p className="muted">They stay as shipped: Save asks where to put your copy.</p>
    </div>
  );
}

export const feature: Feature = {
  order: 6,
  sidebarViews: [
    { id: 'examples', title: 'Examples', icon: GraduationCap, component: ExampleList },
  ],
  changingCommands: () =>
    useExamples.getState().examples.map(({ name, title }) => ({
      id: `example:${name}`,
      title,
      menu: 'File',
      section: 1,
      submenu: 'Open Example',
      run: () => openExample(name),
    })),
  async start() {
    useExamples.setState({ examples: await call('examples.list', undefined) });
    updateMenu();
  },
};

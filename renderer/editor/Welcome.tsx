import { Folder } from 'lucide-react';
import { baseName, directoryOf } from '../../shared/paths';
import { FileIcon } from '../documents/FileIcon';
import { openPaths } from '../workspace/open';
import { useRecent } from '../documents/recent';
import { runCommand, shortcutOf } from '../workbench/commands';
import { attempt } from '../workbench/notices';

const WAYS_IN = {
  'file.new': 'New kernel',
  'file.open': 'Open a file…',
  'file.openFolder': 'Open a folder…',
  'sidebar.examples': 'Browse the examples',
  'capture.show': 'Capture an application…',
  'palette.commands': 'All commands',
};

const RECENT_SHOWN = 5;

export function Welcome() {
  const recent = useRecent().entries.slice(0, RECENT_SHOWN);
  return (
    <div className="welcome">
      <section aria-label="Start">
        <h3>No file is open</h3>
        {Object.entries(WAYS_IN).map(([id, label]) => (
          <button key={id} type="button" onClick={() => runCommand(id)}>
            <span className="spacer">{label}</span>
            {shortcutOf(id) && <kbd>{shortcutOf(id)}</kbd>}
          </button>
        ))}
      </section>
      {recent.length > 0 && (
        <section aria-label="Recent">
          <h3>Recent</h3>
          {recent.map(({ path, folder }) => (
            <button
              key={path}
              type="button"
              title={path}
              onClick={() => void attempt(() => openPaths([path]))}
            >
              {folder ? <Folder size={14} aria-hidden /> : <FileIcon path={path} />}
              <span className="ellipsis">{baseName(path)}</span>
              <small className="muted ellipsis spacer">{baseName(directoryOf(path))}</small>
            </button>
          ))}
        </section>
      )}
    </div>
  );
}

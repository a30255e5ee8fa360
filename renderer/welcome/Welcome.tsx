import { Camera, ClipboardPaste, Folder, FolderOpen, type LucideIcon } from 'lucide-react';
import { useEffect, useRef } from 'react';
import { PURPOSES } from '../../shared/ipc/files';
import { baseName, directoryOf } from '../../shared/paths';
import { FileIcon } from '../documents/FileIcon';
import { useRecent } from '../documents/recent';
import { newDocument } from '../documents/untitled';
import { openExample, useExamples } from '../examples/open';
import { call } from '../ipc';
import { onceDrawn } from '../ui/onceDrawn';
import { keyLabel, runCommand, shortcutOf } from '../workbench/commands';
import { attempt } from '../workbench/notices';
import { openPaths } from '../workspace/open';
import './welcome.css';

const RECENT_SHOWN = 6;

const OTHER_WAYS = {
  'file.new': 'New kernel',
  'file.open': 'Open a file…',
  'palette.commands': 'All commands',
};

/** The page can't read the clipboard, so the new editor is sent the system's Paste. */
function pasteKernel(): void {
  void attempt(newDocument);
  onceDrawn(() => void attempt(() => call('window.clipboard', 'paste')));
}

/** While the element is in view, text that is pasted outside any field becomes a new kernel. */
function usePasting() {
  const ref = useRef<HTMLDivElement>(null);
  useEffect(() => {
    function onPaste(event: ClipboardEvent) {
      const text = event.clipboardData?.getData('text/plain');
      const inView = ref.current!.checkVisibility({ checkVisibilityCSS: true });
      const inField = document.activeElement?.closest('input, textarea, [role=dialog]');
      if (!text?.trim() || !inView || inField) return;
      event.preventDefault();
      void attempt(() => newDocument(text));
    }
    window.addEventListener('paste', onPaste, true);
    return () => window.removeEventListener('paste', onPaste, true);
  }, []);
  return ref;
}

interface WayProps {
  readonly icon: LucideIcon;
  readonly title: string;
  readonly shortcut: string | undefined;
  readonly onClick: () => void;
  readonly children: string;
}

function Way({ icon: Icon, title, shortcut, onClick, children }: WayProps) {
  return (
    <button type="button" className="way" onClick={onClick}>
      <span>
        <Icon size={20} aria-hidden />
        <strong className="spacer">{title}</strong> {shortcut && <kbd>{shortcut}</kbd>}
      </span>{' '}
      <span className="muted">{children}</span>
    </button>
  );
}

function Examples() {
  const { examples } = useExamples();
  return (
    <section aria-label="Examples to start from">
      <h3>Examples</h3>
      <dl>
        {PURPOSES.map((purpose) => (
          <div key={purpose}>
            <dt className="muted">To {purpose}</dt>
            <dd>
              {examples
                .filter((example) => example.purpose === purpose)
                .map(({ name, title, summary }) => (
                  <button
                    key={name}
                    type="button"
                    title={summary}
                    onClick={() => void attempt(() => openExample(name))}
                  >
                    {title}
                  </button>
                ))}
            </dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

function Recent() {
  const recent = useRecent().entries.slice(0, RECENT_SHOWN);
  return (
    <section aria-label="Recent">
      <h3>Recent</h3>
      {!recent.length && <p className="muted">The files and folders that you open appear here.</p>}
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
  );
}

export function Welcome() {
  const of = (command: string) => ({
    shortcut: shortcutOf(command),
    onClick: () => runCommand(command),
  });
  return (
    <div className="welcome" ref={usePasting()}>
      <div>
        <header>
          <h2>CL Workbench</h2>
          <p className="muted">Run, check, debug and measure OpenCL kernels, with no host code.</p>
        </header>
        <section className="ways" aria-label="Start">
          <Way
            icon={ClipboardPaste}
            title="Paste a kernel"
            shortcut={keyLabel('Mod+V')}
            onClick={pasteKernel}
          >
            Its buffers and sizes are worked out for you. Then press Run.
          </Way>
          <Way icon={FolderOpen} title="Open a folder" {...of('file.openFolder')}>
            Work on a project's kernels, also those in Python, C, C++ or Rust strings.
          </Way>
          <Way icon={Camera} title="Capture an application" {...of('capture.show')}>
            Record what a program launches, and open any launch with its real data.
          </Way>
        </section>
        <div className="lists">
          <Examples />
          <Recent />
        </div>
        <footer>
          {Object.entries(OTHER_WAYS).map(([id, label]) => (
            <button key={id} type="button" onClick={() => runCommand(id)}>
              {label} <kbd>{shortcutOf(id)}</kbd>
            </button>
          ))}
        </footer>
      </div>
    </div>
  );
}

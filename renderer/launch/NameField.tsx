import { useState } from 'react';
import { preview } from '../job-names/preview';
import { CommitInput } from '../ui/Field';
import { rewriteJob } from './document';
import { rename, type Renamable } from './edits/rename';
import { marked } from './focus';
import { Notes } from './Notes';

/** A name that reads as a label. Typing over it changes it throughout the job. */
export function NameField({ kind, name }: { kind: Renamable; name: string }) {
  const [message, setMessage] = useState<string>();
  const commit = (typed: string) =>
    void rewriteJob((text) => rename(text, kind, name, typed.trim() || name));
  return (
    <>
      <CommitInput
        className="launch-name mono"
        style={{ width: `calc(${name.length}ch + 14px)` }}
        aria-label={`Name of ${kind} ${name}`}
        aria-invalid={!!message}
        title={`Type to rename ${name} throughout the job`}
        {...marked([kind, name])}
        value={name}
        onInput={() => setMessage(undefined)}
        onCommit={(typed) => setMessage(preview(() => commit(typed)).error)}
      />
      {message && <Notes notes={[{ severity: 'error', message }]} />}
    </>
  );
}

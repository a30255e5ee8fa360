import { CaseSensitive, Regex, ReplaceAll, WholeWord } from 'lucide-react';
import { useEffect, type KeyboardEvent } from 'react';
import { formatBytes, formatCount, plural } from '../../shared/format';
import { SEARCH_LIMITS } from '../../shared/ipc/files';
import { useFolder } from '../files/store';
import { Banner } from '../ui/Banner';
import { Button, IconButton } from '../ui/Button';
import { Input } from '../ui/Field';
import { focusSoon } from '../workbench/focus';
import { attempt } from '../workbench/notices';
import { MatchTree } from './MatchTree';
import { replaceAll, undoReplace, useReplaced } from './replace';
import { countOf, followSearch, search, stopSearch, useQuery, useResults } from './store';
import './search.css';

const OPTIONS = [
  ['matchCase', 'Match case', CaseSensitive],
  ['wholeWord', 'Whole word', WholeWord],
  ['regex', 'Regular expression', Regex],
] as const;

const CUT = {
  matches: `Only the first ${formatCount(SEARCH_LIMITS.matches)} matches are listed.`,
  files: 'The folder has too many files to search them all. Open a smaller one.',
};

function onKeyDown(event: KeyboardEvent): void {
  if (event.key === 'Enter') void search();
  if (event.key === 'Escape') stopSearch();
  if (event.key === 'ArrowDown') focusSoon('.match-tree');
}

function Fields() {
  const query = useQuery();
  const found = useResults(({ status, files }) => status === 'done' && files.length > 0);
  const field = (key: 'text' | 'replacement' | 'globs', label: string, hint = label) => (
    <Input
      name={key}
      tabIndex={0}
      aria-label={label}
      placeholder={hint}
      value={query[key]}
      onChange={({ target }) => useQuery.setState({ [key]: target.value })}
      onKeyDown={onKeyDown}
    />
  );
  return (
    <div className="search-fields">
      <div>
        {field('text', 'Find')}
        {OPTIONS.map(([key, label, icon]) => (
          <IconButton
            key={key}
            {...{ icon, label }}
            aria-pressed={query[key]}
            onClick={() => useQuery.setState({ [key]: !query[key] })}
          />
        ))}
      </div>
      <div>
        {field('replacement', 'Replace with')}
        <IconButton
          icon={ReplaceAll}
          label="Replace All"
          aria-disabled={!found}
          onClick={() => found && void attempt(replaceAll)}
        />
      </div>
      <div>{field('globs', 'Files to search', 'Files, as *.cl, src, !*.h')}</div>
    </div>
  );
}

function Summary() {
  const { files, status, error, skipped, cut } = useResults();
  const hasFolder = useFolder(({ root }) => !!root);
  const replaced = useReplaced(({ changes }) => changes.length);
  const found = files.length
    ? `${plural(countOf(files), 'match', 'matches')} in ${plural(files.length, 'file')}`
    : 'No matches';
  const said = {
    idle: hasFolder ? 'Searches the open folder and the open files.' : '',
    searching: 'Searching…',
    stopped: `Stopped. ${found} so far.`,
    failed: '',
    done: `${found}.`,
  };
  const size = formatBytes(SEARCH_LIMITS.fileBytes);
  return (
    <>
      <div className="search-summary">
        <span className="muted spacer" role="status" aria-label="Search status">
          {said[status]}
          {!hasFolder && ' No folder is open, so only the open files are searched.'}
          {skipped > 0 &&
            ` Skipped ${plural(skipped, 'file')}: binary, unreadable or over ${size}.`}
        </span>
        {status === 'searching' && <Button onClick={stopSearch}>Stop</Button>}
      </div>
      {replaced > 0 && (
        <div className="search-summary">
          <span className="spacer">Replaced in {plural(replaced, 'file')}, without saving.</span>
          <Button onClick={() => (undoReplace(), focusSoon('.search-fields input'))}>Undo</Button>
        </div>
      )}
      {error && <Banner>{error}</Banner>}
      {cut && <Banner>{CUT[cut]}</Banner>}
    </>
  );
}

export function SearchView() {
  const files = useResults((results) => results.files);
  useEffect(followSearch, []);
  return (
    <>
      <Fields />
      <Summary />
      {files.length > 0 && <MatchTree files={files} />}
    </>
  );
}

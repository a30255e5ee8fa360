import { Fragment } from 'react';
import type { DiffLine, FileDiff } from '../../shared/history/diff';
import type { Entry } from '../../shared/history/model';
import { baseName } from '../../shared/paths';
import { useChanges } from './useChanges';

const TAGS = { '+': 'ins', '-': 'del', ' ': 'div' } as const;

function Line({ line: { sign, number, text, changed } }: { line: DiffLine }) {
  const Tag = TAGS[sign];
  const [from, to] = changed ?? [0, 0];
  return (
    <Tag data-number={number} data-sign={sign}>
      <span>
        {text.slice(0, from)}
        {to > from && <mark>{text.slice(from, to)}</mark>}
        {text.slice(to)}
      </span>
    </Tag>
  );
}

export function Diffs({ changes }: { changes: readonly FileDiff[] }) {
  return changes.map(({ path, hunks }) => (
    <section key={path} className="history-diff" aria-label={`Changes in ${baseName(path)}`}>
      <header title={path}>{baseName(path)}</header>
      {hunks?.map((lines, i) => (
        <Fragment key={i}>
          {i > 0 && <hr />}
          {lines.map((line, i) => (
            <Line key={i} line={line} />
          ))}
        </Fragment>
      )) ?? <p className="muted">Too many lines differ to show.</p>}
    </section>
  ));
}

/** With no `before`, what restoring `after` would do to the present text. */
export function Changes({ before, after }: { before?: Entry; after: Entry }) {
  const { changes, failure } = useChanges(before, after);
  if (failure) return <p className="muted">{failure}</p>;
  if (changes?.length === 0)
    return (
      <p className="muted">The files are as {before ? `in #${before.id}` : 'they are now'}.</p>
    );
  return changes && <Diffs changes={changes} />;
}

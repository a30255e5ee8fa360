import type { Remote } from 'comlink';
import { ArrowLeft, ArrowRight, TableOfContents } from 'lucide-react';
import { useEffect, useRef, useState, type KeyboardEvent } from 'react';
import type { Topic } from '../../shared/problem';
import { IconButton } from '../ui/Button';
import { Input } from '../ui/Field';
import { ListBox, moveInList } from '../ui/ListBox';
import { Spinner } from '../ui/Spinner';
import { Toolbar } from '../ui/Toolbar';
import { Article } from './Article';
import type { Book, Hit } from './book';
import type { Section } from './markdown';
import { CONTENTS, stay, step, useManual, visit } from './store';
import { useBook } from './useBook';
import './manual.css';

const askPages = (book: Remote<Book>) => book.pages();
const askPage = (book: Remote<Book>, name: string) => book.page(name);
const askHits = async (book: Remote<Book>, query: string) => (query ? book.search(query) : []);

const hitItem = ({ topic, title, page, excerpt }: Hit) => ({
  id: topic,
  content: (
    <>
      <b>{title}</b> {page !== title && <span className="muted">{page}</span>}
      <p className="muted">{excerpt}</p>
    </>
  ),
});

const headingItem = (name: string, { anchor, title, level }: Omit<Section, 'text'>) => ({
  id: level > 1 ? `${name}#${anchor}` : name,
  content: <span className={`level-${level}`}>{title}</span>,
});

export function ManualPage() {
  const { trail, at } = useManual();
  const shown = trail[at]!;
  const name = shown.topic.split('#')[0]!;
  const [search, setSearch] = useState('');
  /** Matters only where there is no room for the list beside the text. */
  const [listOpen, setListOpen] = useState(false);
  const root = useRef<HTMLDivElement>(null);
  const pages = useBook(askPages)?.answer ?? [];
  const page = useBook(askPage, name);
  const found = useBook(askHits, search.trim());
  const hits = found?.question ? found.answer : undefined;

  useEffect(() => {
    const [best] = hits ?? [];
    if (best) visit({ topic: best.topic, terms: best.terms, passing: true });
  }, [hits]);

  const items =
    hits?.map(hitItem) ??
    [{ name: CONTENTS, title: 'Contents' }, ...pages].flatMap(({ name, title }) => [
      headingItem(name, { anchor: '', title, level: 1 }),
      ...(name === page?.question ? page.answer.sections.slice(1) : []).map((section) =>
        headingItem(name, section),
      ),
    ]);
  const list = {
    label: hits ? 'Search results' : 'Contents',
    items,
    selected: shown.topic,
    onSelect: (topic: string) =>
      visit({
        topic: topic as Topic,
        passing: true,
        terms: hits?.find((hit) => hit.topic === topic)?.terms,
      }),
  };
  const focus = (selector: string) => root.current!.querySelector<HTMLElement>(selector)?.focus();

  function read() {
    setListOpen(false);
    focus('article');
    stay();
  }
  function onKeyDown(event: KeyboardEvent) {
    const { key, altKey, ctrlKey, metaKey } = event;
    if (altKey && (key === 'ArrowLeft' || key === 'ArrowRight')) step(key === 'ArrowLeft' ? -1 : 1);
    else if ((ctrlKey || metaKey) && key.toLowerCase() === 'f') focus('input');
    else if (key === 'Enter' && (event.target as Element).matches('input, [role=listbox]')) read();
    else if (key === 'Escape') {
      setSearch('');
      setListOpen(false);
      focus('article');
    } else return;
    event.preventDefault();
  }

  return (
    <div
      ref={root}
      className="manual"
      onKeyDown={onKeyDown}
      onMouseUp={({ button }) => button >= 3 && step(button === 3 ? -1 : 1)}
    >
      <Toolbar label="Manual">
        <IconButton
          className="manual-list-button"
          icon={TableOfContents}
          label="Contents"
          aria-expanded={listOpen}
          onClick={() => setListOpen(!listOpen)}
        />
        <IconButton
          icon={ArrowLeft}
          label="Back"
          title="Back (Alt+Left)"
          disabled={!at}
          onClick={() => step(-1)}
        />
        <IconButton
          icon={ArrowRight}
          label="Forward"
          title="Forward (Alt+Right)"
          disabled={at === trail.length - 1}
          onClick={() => step(1)}
        />
        <Input
          aria-label="Search the manual"
          placeholder="Search the manual"
          value={search}
          onFocus={({ target }) => {
            target.select();
            if (search) setListOpen(true);
          }}
          onKeyDown={(event) => moveInList(event, list)}
          onChange={({ target }) => {
            setSearch(target.value);
            setListOpen(true);
          }}
        />
      </Toolbar>
      <div className={`manual-list ${listOpen ? 'open' : ''}`} onClick={read}>
        {hits?.length === 0 ? (
          <p className="muted" role="status">
            No section has all of these words.
          </p>
        ) : (
          <ListBox {...list} />
        )}
      </div>
      <div className="manual-reading" onPointerDown={() => setListOpen(false)}>
        {page ? (
          <Article page={page.answer} shown={page.question === name ? shown : undefined} />
        ) : (
          <Spinner />
        )}
      </div>
    </div>
  );
}

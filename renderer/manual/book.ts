import MiniSearch from 'minisearch';
import type { Topic } from '../../shared/problem';
import { readPage, type Files, type Page } from './markdown';

const MOST_HITS = 40;
const EXCERPT = { before: 30, length: 130 };

export interface Hit {
  readonly topic: Topic;
  readonly title: string;
  /** The title of its page. */
  readonly page: string;
  readonly excerpt: string;
  /** The words that matched, in lower case. */
  readonly terms: readonly string[];
}

type Entry = Pick<Hit, 'topic' | 'title' | 'page'> & { readonly text: string };

function excerptOf(text: string, terms: readonly string[]): string {
  const places = terms.map((term) => text.search(new RegExp(`(?<![a-z])${term}`, 'i')));
  const first = places.find((place) => place >= 0) ?? 0;
  const start = first > EXCERPT.before ? text.lastIndexOf(' ', first - EXCERPT.before) + 1 : 0;
  const end = text.indexOf(' ', start + EXCERPT.length);
  return `${start ? '…' : ''}${end < 0 ? text.slice(start) : `${text.slice(start, end)}…`}`;
}

/** The manual. Its contents are the README's section of that name. */
export class Book {
  private readonly files: Files;
  private index?: MiniSearch<Entry>;

  constructor(readme: string, files: Files) {
    const [, contents] = /^## Manual\s(.*?)(?=^## |^\[MIT|$(?![^]))/ms.exec(readme)!;
    const text = `# CL Workbench manual\n${contents!.replaceAll('](docs/', '](')}`;
    this.files = { ...files, 'contents.md': text };
  }

  /** As the contents list them. */
  pages(): { name: Topic; title: string }[] {
    const links = [...this.files['contents.md']!.matchAll(/\[([^\]]+)\]\(([\w-]+\.md)\)/g)];
    const titles = new Map(links.map(([, title, name]) => [name as Topic, title!]));
    return [...titles].flatMap(([name, title]) => (name in this.files ? { name, title } : []));
  }

  page(name: string): Page {
    return readPage(name, this.files);
  }

  /** The sections that have every word, or a word that begins so. The best come first. */
  search(query: string): Hit[] {
    this.index ??= this.makeIndex();
    const exact = this.index.search(query);
    const found = exact.length ? exact : this.index.search(query, { fuzzy: 0.2 });
    return found.slice(0, MOST_HITS).map(({ id, title, page, text, terms }) => ({
      ...{ topic: id, title, page, terms },
      excerpt: excerptOf(text, terms),
    }));
  }

  private makeIndex(): MiniSearch<Entry> {
    const index = new MiniSearch<Entry>({
      idField: 'topic',
      fields: ['title', 'page', 'text'],
      storeFields: ['title', 'page', 'text'],
      tokenize: (text) => text.match(/[\p{L}\p{N}]+/gu) ?? [],
      searchOptions: { prefix: true, combineWith: 'AND', boost: { title: 4 } },
    });
    for (const { name, title: page } of this.pages()) {
      for (const { anchor, title, level, text } of this.page(name).sections)
        index.add({ topic: level > 1 ? (`${name}#${anchor}` as Topic) : name, title, page, text });
    }
    return index;
  }
}

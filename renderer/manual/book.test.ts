import { readdirSync, readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { LINT_RULES } from '../../shared/lint';
import { problem } from '../../shared/problem';
import { Book } from './book';
import { readPage } from './markdown';
import { ruleTopic, topicOf } from './problem-topics';

const read = (path) => readFileSync(path, 'utf8');
const filesIn = (folder, pattern) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((file) => pattern.test(file));

const NAMES = filesIn('docs', /\.md$/);
const book = new Book(read('README.md'), {
  ...Object.fromEntries(NAMES.map((name) => [name, read(`docs/${name}`)])),
  ...Object.fromEntries(filesIn('docs', /\.png$/).map((name) => [name, name])),
});
const pages = new Map([...NAMES, 'contents.md'].map((name) => [name, book.page(name)]));

function isMissing(topic) {
  const [name, anchor] = topic.split('#');
  return !pages.get(name)?.sections.some((section) => !anchor || section.anchor === anchor);
}

it('lists every page, and has what each one links to or shows', () => {
  expect(
    book
      .pages()
      .map(({ name }) => name)
      .sort(),
  ).toEqual(NAMES.sort());
  const links = [...pages.values()].flatMap(({ html }) => html.match(/(?<=href=")[^"]+/g) ?? []);
  expect(links).toContain('errors.md#guard-bands');
  expect(links.filter(isMissing)).toEqual([]);
  expect(NAMES.filter((name) => /src=""|&lt;!--/.test(pages.get(name).html))).toEqual([]);
});

it('has every section that the code names, and one for each lint', () => {
  const named = ['engine', 'renderer', 'shared', 'electron'].flatMap((folder) =>
    filesIn(folder, /(?<!\.test)\.tsx?$/).flatMap(
      (file) => read(`${folder}/${file}`).match(/(?<=['"])[a-z-]+\.md(#[^'"]+)?(?=['"])/g) ?? [],
    ),
  );
  const ofLints = LINT_RULES.map((rule) => topicOf(problem('build', '', { rule })));
  expect(named).toContain('errors.md#guard-bands');
  expect([...named, ...ofLints].filter(isMissing)).toEqual([]);
});

it("links the codes of the launch rules' table to it, and no others", () => {
  const [table] = /^\| Rule .*?\n\n/ms.exec(read('docs/errors.md'));
  const listed = new Set(table.match(/(?<= )-\d+/g).map(Number));
  expect(new Set(Array.from({ length: 80 }, (_, i) => -i).filter(ruleTopic))).toEqual(listed);
});

it('finds sections by their words, the beginnings of those, and with a slip', () => {
  const first = (query) => book.search(query)[0]?.topic;
  expect(first('guard ban')).toBe('errors.md#guard-bands');
  expect(first('matrix markett')).toBe('data.md#matrix-market');
  expect(book.search('CLWB_OCLGRIND').map(({ topic }) => topic)).toContain(
    'checking.md#getting-oclgrind',
  );
  expect(['zzzzqq', '(', '\\'].map(first)).toEqual([undefined, undefined, undefined]);
});

it('keeps markup and outside links as text', () => {
  const text =
    '# A\n\n<img src=x> [web](https://example.org/) [up](../x.md) [here](#a)\n\n```c\n"<b>"\n```';
  const { html } = readPage('a.md', { 'a.md': text });
  expect(html).toContain('&lt;img src=x&gt; web (https://example.org/) up <a href="a.md#a">');
  expect(html).toContain('<span class="hljs-string">&quot;&lt;b&gt;&quot;</span>');
});

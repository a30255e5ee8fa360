import GithubSlugger from 'github-slugger';
import highlighter from 'highlight.js/lib/core';
import bash from 'highlight.js/lib/languages/bash';
import c from 'highlight.js/lib/languages/c';
import javascript from 'highlight.js/lib/languages/javascript';
import json from 'highlight.js/lib/languages/json';
import typescript from 'highlight.js/lib/languages/typescript';
import markdownIt, { type Token } from 'markdown-it';

/** By their paths in `docs/`: the text of each page, and the address of each picture. */
export type Files = Readonly<Record<string, string>>;

export interface Section {
  readonly anchor: string;
  readonly title: string;
  /** 1 for the page's own title. */
  readonly level: number;
  /** Up to the next heading, with no markup. */
  text: string;
}

export interface Page {
  /** Markup in the source comes out as text. */
  readonly html: string;
  readonly sections: readonly Section[];
}

for (const [name, language] of Object.entries({ bash, c, javascript, json, typescript }))
  highlighter.registerLanguage(name, language);

const markdown = markdownIt({
  html: false,
  highlight: (code, language) =>
    highlighter.getLanguage(language) ? highlighter.highlight(code, { language }).value : '',
});

const { rules } = markdown.renderer;
const fence = rules.fence!;
// What scrolls sideways must be within the keyboard's reach.
rules.table_open = () => '<div class="manual-table" tabindex="0"><table>';
rules.table_close = () => '</table></div>';
rules.fence = (...given) =>
  `<div class="manual-code">${fence(...given).replace('<pre', '<pre tabindex="0"')}</div>`;

const plainText = ({ children, content }: Token): string =>
  children?.map((child) => (child.type === 'softbreak' ? ' ' : child.content)).join('') ?? content;

/** The page opens nothing outside itself. So such a link becomes text, with its web address. */
function unlink(open: Token, inline: Token[], href: string): void {
  const close = inline.slice(inline.indexOf(open)).find(({ type }) => type === 'link_close')!;
  const address = /^https?:/.test(href) && open.markup !== 'autolink' ? ` (${href})` : '';
  Object.assign(open, { type: 'text', content: '' });
  Object.assign(close, { type: 'text', content: address });
}

export function readPage(name: string, files: Files): Page {
  const tokens = markdown.parse(files[name]!.replace(/^<!--.*-->\r?$/gm, ''), {});
  const slugger = new GithubSlugger();
  const sections: Section[] = [];
  for (const [index, token] of tokens.entries()) {
    if (token.type === 'heading_open') {
      const title = plainText(tokens[index + 1]!);
      const anchor = slugger.slug(title);
      sections.push({ anchor, title, level: Number(token.tag[1]), text: '' });
      token.attrSet('data-anchor', anchor);
      token.attrSet('tabindex', '-1');
    } else if (token.content && tokens[index - 1]?.type !== 'heading_open' && sections.length) {
      const inCell = /^t[dh]_open/.test(tokens[index - 1]!.type);
      sections.at(-1)!.text += `${plainText(token)}${inCell ? ' ·' : ''} `;
    }
    for (const child of token.children ?? []) {
      if (child.type === 'image') child.attrSet('src', files[String(child.attrGet('src'))] ?? '');
      if (child.type !== 'link_open') continue;
      const href = String(child.attrGet('href')).replace(/^#/, `${name}#`);
      if (Object.hasOwn(files, href.split('#')[0]!) && /\.md(#|$)/.test(href))
        child.attrSet('href', href);
      else unlink(child, token.children!, href);
    }
  }
  return { html: markdown.renderer.render(tokens, markdown.options, {}), sections };
}

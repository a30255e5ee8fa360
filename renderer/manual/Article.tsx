import { useEffect, useLayoutEffect, useMemo, useRef, useState, type MouseEvent } from 'react';
import { createPortal } from 'react-dom';
import type { Topic } from '../../shared/problem';
import { CopyButton } from '../ui/CopyButton';
import type { Page } from './markdown';
import { stay, useManual, visit, type Visit } from './store';

function markTerms(article: HTMLElement, terms: readonly string[]): Range[] {
  const marks: Range[] = [];
  const pattern = new RegExp(`(?<![a-z])(${terms.join('|')})`, 'gi');
  const walker = document.createTreeWalker(article, NodeFilter.SHOW_TEXT);
  while (terms.length && walker.nextNode()) {
    const node = walker.currentNode;
    for (const { index, 0: word } of node.textContent!.matchAll(pattern)) {
      const range = new Range();
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      marks.push(range);
    }
  }
  CSS.highlights.set('manual-terms', new Highlight(...marks));
  return marks;
}

/** Brings the heading to the top, unless its section's first mark would then be out of sight. */
function scrollTo(article: HTMLElement, heading: HTMLElement | null, marks: readonly Range[]) {
  article.scrollTop = heading ? heading.offsetTop - 12 : 0;
  const { top, bottom, height } = article.getBoundingClientRect();
  const first = marks.map((mark) => mark.getBoundingClientRect()).find((box) => box.top >= top);
  if (first && first.bottom > bottom) article.scrollTop += first.top - top - height / 2;
}

function onClick(event: MouseEvent): void {
  const target = event.target as HTMLElement;
  if (target.matches('img')) target.classList.toggle('whole');
  const topic = target.closest('a')?.getAttribute('href');
  if (!topic) return;
  event.preventDefault();
  stay();
  visit({ topic: topic as Topic });
}

/** `shown` is absent while the page of the next visit is on its way. */
export function Article({ page, shown }: { page: Page; shown?: Visit }) {
  const article = useRef<HTMLElement>(null);
  const content = useMemo(() => ({ __html: page.html }), [page]);
  const [blocks, setBlocks] = useState<readonly Element[]>([]);
  useEffect(() => setBlocks([...article.current!.querySelectorAll('.manual-code')]), [page]);

  useLayoutEffect(() => {
    if (!shown) return;
    const element = article.current!;
    const anchor = shown.topic.split('#')[1];
    const heading = element.querySelector<HTMLElement>(`[data-anchor="${anchor}"]`);
    element.querySelector('.visited')?.classList.remove('visited');
    heading?.classList.add('visited');
    const marks = markTerms(element, shown.terms ?? []);
    if (shown.scrollTop === undefined) scrollTo(element, heading, marks);
    else element.scrollTop = shown.scrollTop;
    if (!shown.passing && useManual.getState().asked)
      (heading ?? element).focus({ preventScroll: true });
    const remember = () =>
      element.clientHeight && Object.assign(shown, { scrollTop: element.scrollTop });
    element.addEventListener('scroll', remember);
    return () => element.removeEventListener('scroll', remember);
  }, [page, shown]);

  return (
    <>
      <article
        ref={article}
        className="manual-text"
        aria-label={page.sections[0]?.title}
        tabIndex={0}
        onClick={onClick}
        dangerouslySetInnerHTML={content}
      />
      {blocks.map((block, index) =>
        createPortal(
          <CopyButton
            iconOnly
            label="Copy"
            text={() => block.firstChild!.textContent!.trimEnd()}
          />,
          block,
          index,
        ),
      )}
    </>
  );
}

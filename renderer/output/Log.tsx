import { type CSSProperties, memo } from 'react';
import './Log.css';

/** Up to 200 lines. Only the blocks in view are laid out, so a printf in every work-item is cheap. */
const BLOCK = /(?:[^\n]*\n|[^\n]+$){1,200}/g;

export function countLines(text: string): number {
  let count = 1;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++;
  return text.endsWith('\n') ? count - 1 : count;
}

export const Log = memo(function Log({ title, text }: { title: string; text: string }) {
  return (
    <section className="log" aria-label={title} tabIndex={0}>
      <h3>{title}</h3>
      {text.match(BLOCK)?.map((block, index) => (
        <pre key={index} style={{ '--lines': countLines(block) } as CSSProperties}>
          {block}
        </pre>
      ))}
    </section>
  );
});

import { BookOpen } from 'lucide-react';
import type { Topic } from '../../shared/problem';
import { openManual } from './store';
import './ManualLink.css';

export function ManualLink({ topic }: { topic: Topic }) {
  return (
    <a
      className="link manual-link"
      href={topic}
      title={`Read about this in the manual: ${topic}`}
      onClick={(event) => {
        event.preventDefault();
        event.stopPropagation();
        openManual(topic, { beside: true });
      }}
    >
      <BookOpen size={12} aria-hidden />
      Manual
    </a>
  );
}

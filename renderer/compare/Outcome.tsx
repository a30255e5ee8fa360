import { Anchor, CircleAlert, CircleCheck, CircleX, Equal } from 'lucide-react';

const OUTCOMES = {
  reference: { icon: Anchor, text: 'Reference' },
  identical: { icon: Equal, text: 'Identical' },
  close: { icon: CircleCheck, text: 'Within tolerance' },
  different: { icon: CircleX, text: 'Different' },
  failed: { icon: CircleAlert, text: 'Failed' },
};

export function Outcome({ of }: { of: keyof typeof OUTCOMES }) {
  const { icon: Icon, text } = OUTCOMES[of];
  return (
    <span className={`compare-outcome ${of}`}>
      <Icon size={14} aria-hidden />
      {text}
    </span>
  );
}

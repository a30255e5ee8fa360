import { Check, Copy } from 'lucide-react';
import { useState } from 'react';
import { Button } from './Button';

interface Props {
  readonly label: string;
  readonly text: () => string;
  readonly iconOnly?: boolean;
}

export function CopyButton({ label, text, iconOnly }: Props) {
  const [copied, setCopied] = useState(false);
  const said = copied ? 'Copied' : label;
  return (
    <Button
      icon={copied ? Check : Copy}
      {...(iconOnly
        ? { variant: 'quiet', className: 'icon-only', 'aria-label': said, title: said }
        : { children: said })}
      onClick={() => void navigator.clipboard.writeText(text()).then(() => setCopied(true))}
      onBlur={() => setCopied(false)}
    />
  );
}

import { CircleAlert, X } from 'lucide-react';
import { IconButton } from '../ui/Button';
import { dismiss, useNotices } from './notices';
import './NoticeList.css';

export function NoticeList() {
  const { messages } = useNotices();
  return (
    <div className="notices">
      {messages.map((message) => (
        <div key={message} className="notice floating" role="alert">
          <CircleAlert size={16} aria-hidden />
          <span>{message}</span>
          <IconButton icon={X} label="Dismiss" onClick={() => dismiss(message)} />
        </div>
      ))}
    </div>
  );
}

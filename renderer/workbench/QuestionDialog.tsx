import { useEffect, useRef } from 'react';
import { Button } from '../ui/Button';
import { useQuestions } from './question';
import './QuestionDialog.css';

export function QuestionDialog() {
  const question = useQuestions(({ pending }) => pending[0]);
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => {
    if (!dialog.current) return;
    dialog.current.returnValue = '';
    dialog.current.showModal();
  }, [question]);
  if (!question) return null;
  return (
    <dialog
      ref={dialog}
      className="question"
      aria-label={question.title}
      onClose={(event) => question.resolve(event.currentTarget.returnValue)}
    >
      <strong>{question.title}</strong>
      <p className="muted">{question.detail}</p>
      <div>
        {[...question.answers, 'Cancel'].map((answer, index) => (
          <Button
            key={answer}
            variant={index ? 'normal' : 'primary'}
            onClick={() => dialog.current?.close(answer)}
          >
            {answer}
          </Button>
        ))}
      </div>
    </dialog>
  );
}

import { type FormEvent, useLayoutEffect, useRef, useState } from 'react';
import { Button } from '../ui/Button';
import { Input } from '../ui/Field';
import { type Pending, useQuestions } from './question';
import './QuestionDialog.css';

function Dialog({ question }: { question: Pending }) {
  const { title, detail, answers, input, dismiss = 'Cancel' } = question;
  const dialog = useRef<HTMLDialogElement>(null);
  const [text, setText] = useState(input?.value ?? '');
  const error = input?.validate(text.trim());
  useLayoutEffect(() => {
    dialog.current!.showModal();
    const field = dialog.current!.querySelector('input');
    // The extension is seldom what the user wants to change.
    field?.setSelectionRange(0, field.value.search(/\.|$/));
  }, []);

  function finish(answer?: string) {
    dialog.current!.close();
    question.resolve(answer);
  }

  function onSubmit(event: FormEvent) {
    event.preventDefault();
    if (!error) finish(input ? text.trim() : answers[0]);
  }

  return (
    <dialog ref={dialog} className="question" aria-label={title} onCancel={() => finish()}>
      <form onSubmit={onSubmit}>
        <strong>{title}</strong>
        {input && (
          <Input
            aria-label="Name"
            aria-invalid={!!text && !!error}
            value={text}
            onChange={({ target }) => setText(target.value)}
          />
        )}
        <p className="muted" aria-live="polite">
          {error ?? detail}
        </p>
        <div>
          <Button type="submit" variant="primary" aria-disabled={!!error}>
            {answers[0]}
          </Button>
          {answers.slice(1).map((answer) => (
            <Button key={answer} onClick={() => finish(answer)}>
              {answer}
            </Button>
          ))}
          <Button onClick={() => finish()}>{dismiss}</Button>
        </div>
      </form>
    </dialog>
  );
}

export function QuestionDialog() {
  const question = useQuestions(({ pending }) => pending[0]);
  return question && <Dialog key={question.id} question={question} />;
}

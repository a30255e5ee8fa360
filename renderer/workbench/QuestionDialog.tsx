import { useState, type FormEvent } from 'react';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { Input } from '../ui/Field';
import { useQuestions, type Pending } from './question';
import './QuestionDialog.css';

function Question({ question }: { question: Pending }) {
  const { title, detail, answers, input, dismiss = 'Cancel', resolve } = question;
  const [text, setText] = useState(input?.value ?? '');
  const error = input?.validate(text.trim());
  // The extension is seldom what the user wants to change.
  const selection = [0, text.search(/\.|$/)] as const;

  function onSubmit(event: FormEvent) {
    event.preventDefault();
    if (!error) resolve(input ? text.trim() : answers[0]);
  }

  return (
    <Dialog
      className="question"
      label={title}
      needsAnswer
      selection={selection}
      onDismiss={() => resolve()}
    >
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
            <Button key={answer} onClick={() => resolve(answer)}>
              {answer}
            </Button>
          ))}
          <Button onClick={() => resolve()}>{dismiss}</Button>
        </div>
      </form>
    </Dialog>
  );
}

export function QuestionDialog() {
  const question = useQuestions(({ pending }) => pending[0]);
  return question && <Question key={question.id} question={question} />;
}

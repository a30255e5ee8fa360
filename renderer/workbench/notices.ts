import { create } from 'zustand';
import { problemsOf } from '../../shared/problem';

/** Failures that belong to no job, such as a file that could not be saved. */
export const useNotices = create(() => ({ messages: [] as readonly string[] }));

export function notify(message: string): void {
  useNotices.setState(({ messages }) => ({ messages: [...new Set([...messages, message])] }));
}

export function dismiss(message: string): void {
  useNotices.setState(({ messages }) => ({ messages: messages.filter((m) => m !== message) }));
}

/** Runs what the user asked for, and tells them if it fails. */
export async function attempt(action: () => unknown): Promise<void> {
  try {
    await action();
  } catch (error) {
    for (const { message } of problemsOf(error)) notify(message);
  }
}

import type { IpcMainEvent, IpcMainInvokeEvent, WebContents } from 'electron';
import type { Reply } from '../shared/ipc/contract';
import { fail, problemsOf } from '../shared/problem';
import type { Backend } from './backend';
import { PAGE_URL } from './protocol';
import { WIRE } from './wire';

/** Lets the app's own page in this window, and nothing else, call the backend. The first call starts that. */
export function connect(page: WebContents, start: () => Backend): void {
  const isOwn = ({ senderFrame }: IpcMainEvent | IpcMainInvokeEvent) =>
    senderFrame === page.mainFrame && senderFrame.url.startsWith(PAGE_URL);
  let generation = 0;
  let started: Backend | undefined;
  const backend = () => (started ??= start());

  page.ipc.handle(WIRE.invoke, async (event, id: unknown, name: unknown, request: unknown) => {
    if (!isOwn(event)) throw new Error('Only the workbench may make this call.');
    const caller = generation;
    let progressCount = 0;
    const reply = await backend().router.invoke(id, String(name), request, (progress) => {
      if (caller === generation) page.send(WIRE.progress, id, progress);
      progressCount++;
    });
    return { ...reply, progressCount };
  });
  page.ipc.handle(WIRE.drop, (event, path: unknown): Reply<string> => {
    try {
      if (!isOwn(event) || !path) fail('input', 'What was dropped is not a file on this computer.');
      backend().access.grantChosen(String(path));
      return { value: String(path) };
    } catch (error) {
      return { problems: problemsOf(error) };
    }
  });
  page.ipc.on(WIRE.cancel, (event, id: unknown) => {
    if (isOwn(event)) started?.router.cancel(id);
  });

  // Nobody is left to press Stop for the calls of a page that has gone.
  const abandon = () => {
    generation++;
    started?.router.cancelAll();
  };
  page.on('did-navigate', abandon).on('render-process-gone', abandon).on('destroyed', abandon);
}

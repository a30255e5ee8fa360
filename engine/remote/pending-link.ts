import { problemsOf } from '../../shared/problem';
import type { Call, Exit, LinkEvent } from '../protocol/messages';
import type { Link } from '../supervisor/host';

/** How long the last output of a killed worker is waited for. Stop must not need a live link. */
const LAST_OUTPUT_MS = 500;

type Listener = (event: LinkEvent) => void;

/** A link that can be used at once, to a worker that can be started only when `ready` resolves. */
export function pendingLink(
  ready: Promise<(listener: Listener) => Link>,
  listener: Listener,
): Link {
  const waiting: Call[] = [];
  let link: Link | undefined;
  let killed = false;
  let ended = false;

  function emit(event: LinkEvent) {
    if (ended) return;
    ended = event.type === 'exit';
    listener(event);
  }
  const end = (exit: Partial<Exit>) => emit({ type: 'exit', code: null, signal: null, ...exit });

  ready
    .then((launch) => {
      if (killed) return;
      link = launch(emit);
      for (const call of waiting.splice(0)) link.send(call);
    })
    .catch((error: unknown) => end({ problem: problemsOf(error)[0] }));

  return {
    send: (call) => (link ? link.send(call) : void waiting.push(call)),
    kill() {
      killed = true;
      link?.kill();
      setTimeout(() => end({ signal: 'SIGKILL' }), link ? LAST_OUTPUT_MS : 0).unref();
    },
  };
}

import { useEffect, useState } from 'react';
import { diffVersions, type FileDiff } from '../../shared/history/diff';
import type { Entry } from '../../shared/history/model';
import { messageOf } from '../../shared/problem';
import { useDocuments } from '../documents/store';
import { call } from '../ipc';
import { jobRequest } from '../tasks/request';
import { usePanelShown } from '../workbench/layout';

/** Typing must not pay for a diff at every key. */
const PAUSE_MS = 300;

async function changesOf(before: number | undefined, after: number): Promise<FileDiff[]> {
  const request = jobRequest();
  const versionOf = (id: number) => call('history.version', { file: request.file, id });
  const now = await versionOf(after);
  const old = await (before
    ? versionOf(before)
    : call('history.present', { ...request, id: after }));
  return diffVersions(old, now);
}

/** From one entry, or from the present text, to another. Neither field is set while it loads. */
export function useChanges(before: Entry | undefined, after: Entry) {
  const [from, to] = [before?.id, after.id];
  const key = `${before?.digest} ${after.digest}`;
  const [found, setFound] = useState<{ key?: string; changes?: FileDiff[]; failure?: string }>({});
  const shown = usePanelShown('history');

  useEffect(() => {
    if (!shown) return;
    let wanted = true;
    let timer: number | undefined;
    const load = () =>
      changesOf(from, to).then(
        (changes) => wanted && setFound({ key, changes }),
        (error) => wanted && setFound({ key, failure: messageOf(error) }),
      );
    const unsubscribe = useDocuments.subscribe((now, earlier) => {
      if (from || now.documents === earlier.documents) return;
      clearTimeout(timer);
      timer = window.setTimeout(load, PAUSE_MS);
    });
    void load();
    return () => {
      wanted = false;
      clearTimeout(timer);
      unsubscribe();
    };
  }, [from, to, key, shown]);

  return found.key === key ? found : {};
}

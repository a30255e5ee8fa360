import { contextBridge, ipcRenderer, type IpcRendererEvent } from 'electron';
import type { Bridge } from '../shared/ipc/contract';
import { WIRE } from '../shared/ipc/wire';

const bridge: Bridge = {
  invoke: (id, name, request) => ipcRenderer.invoke(WIRE.invoke, id, name, request),
  cancel: (id) => ipcRenderer.send(WIRE.cancel, id),
  onProgress(listener) {
    ipcRenderer.on(WIRE.progress, (_, id, progress) => listener(id, progress));
  },
  on(name, listener) {
    const relay = (_: IpcRendererEvent, sent: string, event: Parameters<typeof listener>[0]) => {
      if (sent === name) listener(event);
    };
    ipcRenderer.on(WIRE.event, relay);
    return () => void ipcRenderer.off(WIRE.event, relay);
  },
  platform: process.platform,
};

contextBridge.exposeInMainWorld('clwb', bridge);

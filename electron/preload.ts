import { contextBridge, ipcRenderer, webUtils, type IpcRendererEvent } from 'electron';
import type { Bridge } from '../shared/ipc/contract';
import { WIRE } from './wire';

/** `webUtils` came in Electron 29, and `File.path` went in 32. */
const pathOf = (file: File): string =>
  webUtils ? webUtils.getPathForFile(file) : (file as File & { path: string }).path;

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
  // Blob's own method refuses an object that only claims to be a file.
  grantDropped(file) {
    Blob.prototype.slice.call(file as File, 0, 0);
    return ipcRenderer.invoke(WIRE.drop, pathOf(file as File));
  },
  platform: process.platform,
};

contextBridge.exposeInMainWorld('clwb', bridge);

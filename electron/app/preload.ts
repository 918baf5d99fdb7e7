import { contextBridge, ipcRenderer, webUtils } from 'electron';
import type { Bridge, Notice } from '../../shared/ipc/contract.ts';

const bridge: Bridge = {
  request: (name, input) => ipcRenderer.invoke('request', name, input),
  onNotice: (listener) => void ipcRenderer.on('notice', (_event, notice: Notice) => listener(notice)),
  pathOf: (file) => webUtils.getPathForFile(file),
};
contextBridge.exposeInMainWorld('rolecall', bridge);

import path from 'node:path';
import { electronLaunch } from '../rig/app.js';
import { writeFiles } from '../rig/machine.js';

const FILES = {
  'package.json': '{ "name": "empty", "main": "main.js" }',
  'index.html': '<!doctype html><p>Empty</p>',
  'main.js': `const { app, BrowserWindow, Menu } = require('electron');
    Menu.setApplicationMenu(null);
    app.whenReady().then(() => new BrowserWindow({ width: 1360, height: 880 }).loadFile('index.html'));`,
};

/** How to launch an Electron app that is one empty window of Rolecall's size. */
export function emptyApp(machine) {
  const folder = path.join(machine.folder, 'empty');
  writeFiles(folder, FILES);
  return electronLaunch(machine, [], folder);
}

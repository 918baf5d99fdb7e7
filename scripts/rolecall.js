#!/usr/bin/env node
// The package's `bin`: runs the built command, and loads the set-up only if something is missing.
import './node-version.js';
import { isBuilt } from './copy.js';

const loadSetup = () => import('./setup.js');

if (!isBuilt('command')) (await loadSetup()).build();
process.getBuiltinModule('node:module').enableCompileCache();
const { main } = await import(new URL('../out/main/cli.js', import.meta.url).href);
process.exitCode = await main(process.argv.slice(2), async (/** @type {string[]} */ launchArguments) =>
  (await loadSetup()).openApp(launchArguments),
);

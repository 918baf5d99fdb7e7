// Node 24, which the packaged command runs on in Electron 41, warns on load that `node:sqlite` is
// experimental. Suppress the warning: it would appear in the output of every command.
const emitWarning = process.emitWarning.bind(process);
process.emitWarning = () => {};
export const { DatabaseSync } = process.getBuiltinModule('node:sqlite');
process.emitWarning = emitWarning;

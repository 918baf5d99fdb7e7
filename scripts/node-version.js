// Imported first by each entry point. Uses only syntax and APIs that older Node versions have.
const MIN_NODE_MAJOR_VERSION = 26;

if (Number.parseInt(process.versions.node) < MIN_NODE_MAJOR_VERSION) {
  console.error(`Rolecall requires Node ${MIN_NODE_MAJOR_VERSION} or later, but this is ${process.version}.`);
  process.exit(1);
}

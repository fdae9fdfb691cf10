// Loaded first, so that any use of the network ends the process.
process.getBuiltinModule('node:net').Socket.prototype.connect = globalThis.fetch = () => {
  console.error(new Error('The network was used.'));
  process.exit(9);
};

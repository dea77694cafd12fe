// Node loads this before a JavaScript solution.

// Without blocking writes, Node queues output when a pipe is full, and loses it at process.exit.
for (const stream of [process.stdout, process.stderr]) {
  if (stream._handle && stream._handle.setBlocking) stream._handle.setBlocking(true);
}

// On Linux, reading /dev/stdin reopens the input, so the judge would not see that it was read.
const fs = require("fs");
const readFileSync = fs.readFileSync;
fs.readFileSync = (path, options) => {
  if (path !== "/dev/stdin" && path !== 0) return readFileSync(path, options);
  // Any use of process.stdin makes a pipe non-blocking, and a read that has to wait would fail.
  if (!fs.fstatSync(0).isFile() && process.stdin._handle) process.stdin._handle.setBlocking(true);
  return readFileSync(0, options);
};

// Node loads this before a JavaScript solution.

// It would otherwise queue what a pipe cannot take at once, and drop that at process.exit.
for (const stream of [process.stdout, process.stderr]) {
  if (stream._handle && stream._handle.setBlocking) stream._handle.setBlocking(true);
}

// On Linux, /dev/stdin opens the input anew, so the judge would not see that it was read.
const fs = require("fs");
const readFileSync = fs.readFileSync;
fs.readFileSync = (path, options) => readFileSync(path === "/dev/stdin" ? 0 : path, options);

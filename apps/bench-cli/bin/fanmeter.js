#!/usr/bin/env node
// CommonJS, since starting Node's loader of ES modules would be a sixth of the status line's time.
if (process.argv.slice(2).join() === "statusline") require("../dist/quick-statusline.cjs");
else import("../dist/main.js");

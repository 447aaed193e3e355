#!/usr/bin/env node
// Claude Code runs the status line after every message, and with no flags it can do without the other commands.
if (process.argv.slice(2).join() === "statusline") require("../dist/statusline.js");
else require("../dist/main.js");

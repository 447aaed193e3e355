import { readdirSync } from "node:fs";
import { build } from "esbuild";
import { bundle } from "../../scripts/bundle.js";
import { writeExampleHistory } from "./scripts/example-history.js";

// Each file in src/entries is started on its own, as a worker or a child process, and lands beside main.js.
const entries = readdirSync("src/entries").map((name) => `src/entries/${name}`);

await bundle(build, {
	entryPoints: ["src/main.ts", ...entries],
	// It is native code.
	external: ["libsql"],
	browser: { "view/app": "@fanmeter/viewer/app", "view/style": "@fanmeter/viewer/app.css" },
	// React would otherwise come in two builds, and run the slow one.
	define: { "process.env.NODE_ENV": '"production"' },
});
writeExampleHistory("dist/example-history");

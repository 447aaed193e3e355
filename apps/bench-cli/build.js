import { readdirSync, rmSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import * as esbuild from "esbuild";
import * as rolldown from "rolldown";
import { writeLicences } from "../../scripts/licences.js";
import { writeExampleHistory } from "./scripts/example-history.js";

rmSync("dist", { recursive: true, force: true });

// One chunk for each dynamic import, so a command's code is loaded only when it runs. Node loads CommonJS a quarter
// sooner than modules, and esbuild cannot split that.
const { output } = await rolldown.build({
	// Each file in src/entries is started on its own, as a worker or a child process, and lands beside main.js.
	input: ["src/main.ts", ...readdirSync("src/entries").map((name) => `src/entries/${name}`)],
	// It is native code.
	external: ["libsql"],
	platform: "node",
	// React would otherwise come in two builds, and run the slow one.
	transform: { target: "node20", define: { "process.env.NODE_ENV": '"production"' } },
	// These tell of "use client" in the icons, and of a saving that the packages' re-exports rule out.
	checks: { moduleLevelDirective: false, ineffectiveChunkOptimization: false },
	output: {
		dir: "dist",
		format: "cjs",
		strict: true,
		dynamicImportInCjs: false,
		// Less to parse at start-up, and names stay readable in a stack trace.
		minify: { compress: false, mangle: false },
		comments: false,
	},
});
writeFileSync("dist/package.json", '{ "type": "commonjs" }\n');

const page = await esbuild.build({
	entryPoints: { "view/app": "@fanmeter/viewer/app", "view/style": "@fanmeter/viewer/app.css" },
	outdir: "dist",
	bundle: true,
	format: "esm",
	minify: true,
	loader: { ".woff2": "dataurl" },
	metafile: true,
	logLevel: "warning",
});

const modules = output.flatMap(({ moduleIds = [] }) => moduleIds);
writeLicences([...modules, ...Object.keys(page.metafile.inputs)].map((file) => resolve(file)));
writeExampleHistory("dist/example-history");

// Joins the style sheets. A page to share is one file, so its sheet is also written as a module that holds the text.
import { readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

await build({
	entryPoints: ["styles/style.css", "styles/page-style.css", "styles/app-style.css"],
	outdir: "dist",
	bundle: true,
	minify: true,
	external: ["@fontsource-variable/*"],
	logLevel: "warning",
});
writeFileSync("dist/page-style.js", `export default ${JSON.stringify(readFileSync("dist/page-style.css", "utf8"))};\n`);

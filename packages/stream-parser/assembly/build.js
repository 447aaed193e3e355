// Compiles the picker into a JavaScript module, which bundlers, worker threads and tarballs all carry with no help.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";

const TARGET = "dist/picker/wasm.js";
// It warns of vectors in any exported function, though only picker.ts exports to JavaScript.
const QUIET = ["--disableWarning", "112"];

const hash = createHash("sha256");
for (const name of readdirSync("assembly").sort()) hash.update(readFileSync(`assembly/${name}`));
hash.update(readFileSync("node_modules/assemblyscript/package.json"));
const header = `// Built from assembly/ (${hash.digest("hex")})\n`;

// Loading the compiler takes longer than the rest of the package's build.
if (!existsSync(TARGET) || !readFileSync(TARGET, "utf8").startsWith(header)) {
	const { default: asc } = await import("assemblyscript/asc");
	const flags = "--outFile picker.wasm --optimizeLevel 3 --enable simd --runtime stub --noAssert --use abort=";
	const { error } = await asc.main(["assembly/picker.ts", ...flags.split(" "), ...QUIET], {
		stderr: process.stderr,
		writeFile(_name, bytes) {
			mkdirSync("dist/picker", { recursive: true });
			writeFileSync(TARGET, `${header}export const WASM = "${Buffer.from(bytes).toString("base64")}";\n`);
		},
	});
	if (error) throw error;
}

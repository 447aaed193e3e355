// Both apps are bundled, because Node takes at least twice as long to start them from separate files.
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";

/** Writes the current folder's dist, with the app's own esbuild. `browser` names the entries that a page loads. */
export async function bundle(build, { entryPoints, external = [], define, browser }) {
	rmSync("dist", { recursive: true, force: true });
	const options = {
		external,
		define,
		entryNames: "[name]",
		outdir: "dist",
		bundle: true,
		format: "esm",
		platform: "node",
		target: "node20",
		// CommonJS dependencies call require() for Node's own modules.
		banner: {
			js: 'import { createRequire as __requireFrom } from "node:module"; const require = __requireFrom(import.meta.url);',
		},
		// Less to parse at start-up, and names stay readable in a stack trace.
		minifyWhitespace: true,
		logLevel: "warning",
	};
	// One chunk for each dynamic import, so a command's code is loaded only when it runs.
	const { metafile } = await build({ ...options, entryPoints, splitting: true, metafile: true });
	const page = browser && (await bundleForBrowser(build, browser));
	writeLicences(Object.keys({ ...metafile.inputs, ...page?.metafile.inputs }));
}

function bundleForBrowser(build, entryPoints) {
	return build({
		entryPoints,
		outdir: "dist",
		bundle: true,
		format: "esm",
		minify: true,
		loader: { ".woff2": "dataurl" },
		metafile: true,
		logLevel: "warning",
	});
}

/** The bundle passes on other people's code, so it carries their licences. */
function writeLicences(inputs) {
	const bundled = new Set(inputs.flatMap((file) => /.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? []));
	const notices = [...bundled].map((folder) => {
		const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
		const texts = readdirSync(folder)
			.filter((file) => /^(licen[cs]e|notice)/i.test(file))
			.map((file) => readFileSync(`${folder}/${file}`, "utf8"));
		return [`== ${name} ${version} (${license ?? "see below"})`, ...texts].join("\n\n");
	});
	writeFileSync("dist/THIRD_PARTY_LICENSES.txt", notices.sort().join("\n\n"));
}

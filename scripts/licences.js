import { readdirSync, readFileSync, writeFileSync } from "node:fs";

/** A bundle passes on other people's code, so it carries their licences. `inputs` are the files that went into it. */
export function writeLicences(inputs) {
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

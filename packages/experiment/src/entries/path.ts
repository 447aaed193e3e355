import { fileURLToPath } from "node:url";

/** The scripts that run as child processes lie beside this code: in the package, and in a bundle that builds them too. */
export function entryPath(name: "supervisor" | "engine-run"): string {
	return fileURLToPath(new URL(`./${name}.js`, import.meta.url));
}

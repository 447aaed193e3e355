import { relative } from "node:path";
import { fileURLToPath } from "node:url";
import { UsageError } from "../cli/failure.js";

/** The build writes it beside the bundle. */
const EXAMPLE = fileURLToPath(new URL("./example-history", import.meta.url));

/** The paths that were given or, with --example, the made-up history's. */
export function choosePaths(given: string[], { example }: { example?: boolean }): string[] {
	if (example && given.length > 0) throw new UsageError("--example takes the place of paths. Give one or the other.");
	return example ? [relative(".", EXAMPLE) || "."] : given;
}

import { availableParallelism } from "node:os";
import { join } from "node:path";
import { defineConfig } from "vitest/config";

// Tests that need a real client, a browser or a database server. They run with `--mode system`, and only then.
const SYSTEM_TESTS = "test/system/**/*.test.{ts,tsx}";
// Loading the libraries again for each file would take a quarter of the time.
const SHARED_PROCESS = { isolate: false, setupFiles: [join(import.meta.dirname, "scripts/reset-test-file.js")] };

// Vitest finds this file from each package's folder, and runs that package's tests alone.
export default defineConfig(({ mode }) => ({
	test: {
		...(mode === "system"
			? { include: [SYSTEM_TESTS] }
			: { include: ["test/**/*.test.{ts,tsx}"], exclude: [SYSTEM_TESTS], ...SHARED_PROCESS }),
		// Tests often wait on a child process, so three files at once fill two cores.
		maxWorkers: Math.max(3, availableParallelism() - 1),
		// Built packages need no transform, and Node loads them several times as fast.
		server: { deps: { external: [/\/dist\//] } },
		// Bounds a hang. Speed is the benchmarks' business, so a busy machine must not fail a test.
		testTimeout: 300_000,
		hookTimeout: 300_000,
		reporters: ["default", ["json", { outputFile: `.turbo/${mode}-results.json` }]],
	},
}));

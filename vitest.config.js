import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

// Vitest finds this file from each package's folder, and runs that package's tests alone.
export default defineConfig({
	test: {
		include: ["test/**/*.test.{ts,tsx}"],
		// Tests often wait on a child process, so three files at once fill two cores.
		maxWorkers: Math.max(3, availableParallelism() - 1),
		// Bounds a hang. Speed is the benchmarks' business, so a busy machine must not fail a test.
		testTimeout: 300_000,
		hookTimeout: 300_000,
		reporters: ["default", ["json", { outputFile: ".turbo/test-results.json" }]],
	},
});

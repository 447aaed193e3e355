import { defineConfig } from "vitest/config";

// Vitest finds this file from each package's folder, and runs that package's tests alone.
export default defineConfig({
	test: {
		include: ["{src,test,web}/**/*.test.{ts,tsx}"],
		// Bounds a hang. Speed is the benchmarks' business, so a busy machine must not fail a test.
		testTimeout: 120_000,
		hookTimeout: 120_000,
		reporters: ["default", ["json", { outputFile: ".turbo/test-results.json" }]],
	},
});

import { defineConfig } from "vite";

export default defineConfig({
	// Relative addresses let a proxy serve the page under any path.
	base: "./",
	build: {
		outDir: "../dist/web",
		emptyOutDir: true,
		// An inlined font would be a data: address, which the content security policy refuses.
		assetsInlineLimit: 0,
		// The libraries' "use client" marks mean nothing without a server renderer.
		rolldownOptions: { checks: { moduleLevelDirective: false } },
		chunkSizeWarningLimit: 700,
		reportCompressedSize: false,
		license: { fileName: "licenses.md" },
		// Older targets would have light-dark() rewritten.
		cssTarget: ["chrome123", "firefox120", "safari17.5"],
	},
});

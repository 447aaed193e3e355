import which from "which";

/** The headless shell comes first, as it is the lightest. */
export const executablePath = ["chromium-headless-shell", "chromium", "chromium-browser"]
	.map((name) => which.sync(name, { nothrow: true }))
	.find((path) => path !== null);

import * as z from "zod";

const strings = z.record(z.string(), z.string());

const local = z.strictObject({
	type: z.literal("stdio").optional(),
	command: z.string().min(1),
	args: z.array(z.string()).optional(),
	env: strings.optional(),
	cwd: z.string().optional(),
});

const remote = z.strictObject({
	type: z.literal("http").optional(),
	url: z.url({ protocol: /^https?$/ }),
	headers: strings.optional(),
});

/** Servers by name, in the shape of the `mcpServers` block that other MCP clients read. */
export const mcpServersSchema = z.record(
	z.string().min(1),
	z.union([local, remote], "expected {command, args?, env?, cwd?} or {url, headers?}"),
);

export type McpServers = z.infer<typeof mcpServersSchema>;

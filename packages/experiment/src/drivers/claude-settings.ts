import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { readDataFile } from "../data-file.js";
import type { Environment } from "../options.js";

/** The variables that say who the user is and where requests go. All others may change how the agent works. */
const ACCESS_VARIABLES = [
	/^ANTHROPIC_(API_KEY|AUTH_TOKEN|BASE_URL|CUSTOM_HEADERS|(AWS|BEDROCK|FOUNDRY|VERTEX)_\w+)$/,
	// What the model aliases are called at the user's provider.
	/^ANTHROPIC_(DEFAULT_[A-Z]+|SMALL_FAST)_MODEL(_AWS_REGION)?$/,
	/^CLAUDE_CODE_(USE_(ANTHROPIC_AWS|BEDROCK|FOUNDRY|MANTLE|VERTEX)|SKIP_\w+_AUTH|OAUTH_\w+|API_KEY_HELPER_TTL_MS)$/,
	/^CLAUDE_CODE_(CLIENT_(CERT|KEY|KEY_PASSPHRASE)|CERT_STORE|PROXY_RESOLVES_HOSTS)$/,
	// Some gateways refuse requests without it.
	/^CLAUDE_CODE_DISABLE_(EXPERIMENTAL_BETAS|NONESSENTIAL_TRAFFIC)$/,
	/^(AWS_\w+|AZURE_\w+|CLOUD_ML_REGION|VERTEX_REGION_\w+|GOOGLE_(APPLICATION_CREDENTIALS|CLOUD_PROJECT)|GCLOUD_PROJECT)$/,
	/^((HTTPS?|NO)_PROXY|NODE_EXTRA_CA_CERTS)$/i,
];

const userSettings = z.object({
	apiKeyHelper: z.string().optional(),
	awsAuthRefresh: z.string().optional(),
	awsCredentialExport: z.string().optional(),
	gcpAuthRefresh: z.string().optional(),
	proxyAuthHelper: z.string().optional(),
	modelOverrides: z.record(z.string(), z.string()).optional(),
	env: z.record(z.string(), z.coerce.string()).optional(),
});

export interface Access {
	settings: Omit<z.infer<typeof userSettings>, "env">;
	env: Record<string, string>;
}

/** Authentication and routing from the user's own settings, which `--setting-sources project` keeps out with the rest. */
export async function readAccess({ CLAUDE_CONFIG_DIR, HOME, USERPROFILE }: Environment): Promise<Access> {
	const home = HOME ?? USERPROFILE;
	const folder = CLAUDE_CONFIG_DIR || (home && join(home, ".claude"));
	const { env = {}, ...settings } =
		(folder && (await readIfPresent(join(folder, "settings.json"), userSettings))) || {};
	const kept = Object.entries(env).filter(([name]) => ACCESS_VARIABLES.some((pattern) => pattern.test(name)));
	return { settings, env: Object.fromEntries(kept) };
}

/** The driver always names a model, which would otherwise override the one that an overlay sets. */
export async function overlayModel(overlay: string): Promise<string | undefined> {
	const schema = z.object({ model: z.string().optional() });
	return (await readIfPresent(join(overlay, ".claude/settings.json"), schema))?.model;
}

export async function overlayServers(overlay: string): Promise<Record<string, unknown>> {
	const schema = z.object({ mcpServers: z.record(z.string(), z.unknown()) });
	return (await readIfPresent(join(overlay, ".mcp.json"), schema))?.mcpServers ?? {};
}

async function readIfPresent<Data>(path: string, schema: z.ZodType<Data>): Promise<Data | undefined> {
	if (!existsSync(path) || statSync(path).size === 0) return undefined;
	return readDataFile(path, schema, "Claude Code's settings");
}

import * as z from "zod";

const name = z.string().min(1);

/** Which paths make up each domain, and which domains each lens is for. */
export const lensRulesSchema = z
	.strictObject({
		version: z.literal(1).optional(),
		domains: z.record(
			name,
			z.strictObject({ paths: z.array(name.max(1000)).min(1), except: z.array(name).optional() }),
		),
		lenses: z.array(z.strictObject({ name, cost: z.number().nonnegative(), domains: z.array(name).optional() })),
	})
	.superRefine(({ domains, lenses }, context) => {
		const lists = [
			...Object.entries(domains).map(([domain, { except }]) => ({
				path: ["domains", domain, "except"],
				names: except,
			})),
			...lenses.map((lens, index) => ({ path: ["lenses", index, "domains"], names: lens.domains })),
		];
		for (const { path, names = [] } of lists) {
			for (const unknown of names.filter((domain) => !Object.hasOwn(domains, domain))) {
				context.addIssue({
					code: "custom",
					path,
					message: `"${unknown}" is not under domains. Add it there, or correct it`,
				});
			}
		}
	});

export type LensRules = z.infer<typeof lensRulesSchema>;

const SENSITIVE = "*{auth,login,session,token,secret,passw,crypt,permission,security}*";

/** A place to start from. The costs only put the lenses in order. */
export const DEFAULT_LENS_RULES: LensRules = {
	version: 1,
	domains: {
		docs: { paths: ["**/*.{md,mdx,rst,adoc}", "**/docs/**/*.{txt,png,svg,jpg}", "**/LICENSE*"] },
		tests: { paths: ["**/*{.,_}{test,spec}.*", "**/test_*", "**/{test,tests,__tests__,spec,e2e}/**"] },
		code: { paths: ["**"], except: ["docs", "tests"] },
		security: { paths: [`**/${SENSITIVE}`, `**/${SENSITIVE}/**`, "**/{api,routes}/**", "**/.env*"], except: ["docs"] },
		dependencies: {
			paths: [
				"**/{package.json,go.mod,Cargo.toml,pyproject.toml,requirements*.txt,Gemfile,pom.xml}",
				"**/*{.lock,-lock.*}",
			],
		},
		infrastructure: { paths: ["**/{Dockerfile*,*.tf}", ".github/workflows/**"] },
		data: { paths: ["**/*.{sql,prisma}", "**/{migrations,db}/**"] },
		ui: { paths: ["**/*.{html,css,scss,jsx,tsx,vue,svelte}"], except: ["tests"] },
	},
	lenses: [
		{ name: "doc-review", cost: 1, domains: ["docs"] },
		{ name: "spec-compliance-review", cost: 1 },
		{ name: "test-review", cost: 2, domains: ["tests", "code"] },
		{ name: "a11y-review", cost: 2, domains: ["ui"] },
		{ name: "correctness-review", cost: 3, domains: ["code"] },
		{ name: "performance-review", cost: 3, domains: ["data"] },
		{ name: "security-review", cost: 4, domains: ["security", "dependencies", "infrastructure", "data"] },
	],
};

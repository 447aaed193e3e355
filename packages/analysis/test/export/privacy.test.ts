import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { inflateSync } from "node:zlib";
import { readSessions } from "@fanmeter/stream-parser/export";
import { expect, test } from "vitest";
import { describeSessions } from "../../src/export.js";
import { meterFiles } from "../../src/node.js";
import { exported, exportTo, newFolder } from "./support.js";

/** A transcript with "planted" in every place where a person's own words or names can stand. */
function plant(id, cwd = "/home/planted-home/planted-app") {
	const calls = [
		["Read", { file_path: `${cwd}/src/planted-file.ts` }],
		["Write", { file_path: "/etc/planted.conf", content: "planted content" }],
		["Grep", { pattern: "planted-pattern", path: "planted-folder" }],
		["WebFetch", { url: "https://planted.example" }],
		["Agent", { description: "planted description", prompt: "planted task", subagent_type: "Explore" }],
		...[
			"TOKEN=planted-token curl -H 'Authorization: planted-secret' https://planted.example",
			"./planted-script.sh now",
			"planted-pasted-key",
			"npm run planted-task",
			"make planted-target",
			"git commit -m 'planted message'",
			"cat src/planted-file.ts",
			"cat > planted.txt <<EOF\nplanted text\nEOF",
		].map((command) => ["Bash", { command, description: "planted why" }]),
	];
	const bodies = [
		{ type: "user", message: { role: "user", content: "planted prompt" } },
		{ type: "custom-title", customTitle: "planted title" },
		{
			type: "attachment",
			attachment: { type: "nested_memory", path: `${cwd}/planted/CLAUDE.md`, content: "planted memory" },
		},
		...calls.flatMap(([name, input], at) => {
			const content = [
				{ type: "text", text: "planted reply" },
				{ type: "tool_use", id: `toolu_${id}${at}`, name, input },
			];
			const usage = { input_tokens: 1000 + at * 100, output_tokens: 20 };
			const result = { type: "tool_result", tool_use_id: `toolu_${id}${at}`, content: "planted output" };
			return [
				{
					message: {
						id: `msg_${id}${at}`,
						model: "claude-haiku-4-5",
						role: "assistant",
						content,
						stop_reason: "tool_use",
						usage,
					},
					type: "assistant",
				},
				{ type: "user", message: { role: "user", content: [result] } },
			];
		}),
	];
	const rows = bodies.map((body, at) => {
		const timestamp = new Date(Date.UTC(2026, 8, 1, 12, 0, at)).toISOString();
		return JSON.stringify({
			parentUuid: "p",
			isSidechain: false,
			...body,
			timestamp,
			cwd,
			gitBranch: "planted-branch",
			sessionId: id,
		});
	});
	const path = join(newFolder(), `${id}.jsonl`);
	writeFileSync(path, `${rows.join("\n")}\n`);
	return path;
}

/** Every byte of the file, with what is compressed unpacked by other means than ours. */
function unpacked(path) {
	const text = readFileSync(path, "utf8");
	return text.replace(/"data":"(.*?)"/g, (_, data) => inflateSync(Buffer.from(data, "base64")).toString());
}

const findPlanted = (path) => [...new Set(unpacked(path).match(/planted[ .-]?\w*/g))].sort();

test("nothing that was planted is in an export", async () => {
	const out = await exported([plant("a")]);

	expect(findPlanted(out)).toEqual([]);
	expect(describeSessions(readSessions(out, [])).texts.programs).toEqual(
		expect.arrayContaining(["cat", "curl", "git commit", expect.stringMatching(/^npm run h-[\da-f]{12}$/)]),
	);
});

test("readable names leave out arguments, and no detail has prompts, replies or output", async () => {
	const names = findPlanted(await exported([plant("a")], { detail: "names" }));
	const all = findPlanted(await exported([plant("a")], { detail: "all" }));

	expect(names).toEqual(expect.arrayContaining(["planted-app", "planted-file", "planted-task"]));
	expect(names.filter((text) => /secret|token|message|text/.test(text))).toEqual([]);
	expect(all).toContain("planted-secret");
	expect(all.filter((text) => /prompt|title|reply|output|content|description|memory|branch/.test(text))).toEqual([]);
});

test("a readable export is hashed on its way into another, and is never passed off as hashed", async () => {
	const readable = await exported([plant("a")], { detail: "names" });
	const [direct, hashed] = [await exported([plant("a")]), await exported([readable])];
	const textsOf = (path) => describeSessions(readSessions(path, [])).texts;

	expect(findPlanted(hashed)).toEqual([]);
	expect(textsOf(hashed)).toEqual(textsOf(direct));
	expect(textsOf(await exported([hashed]))).toEqual(textsOf(direct));
	await expect(exportTo(readable, [plant("b")])).rejects.toThrow(/readable paths/);
});

test("the preview lists every text that the file holds", async () => {
	const out = await exported([plant("a")], { detail: "all", user: "ann" });
	const listed = new Set(Object.values(describeSessions(readSessions(out, [])).texts).flat());
	const [texts] = JSON.parse(inflateSync(Buffer.from(/"data":"(.*?)"/.exec(readFileSync(out, "utf8"))[1], "base64")));
	const isOurOwnWord = (text) => /^([a-z]+|main\.\d+)$/.test(text);

	expect(texts.filter((text) => !listed.has(text) && !isOurOwnWord(text))).toEqual([]);
});

/** A checkout named shop, with these remotes. */
function checkOut(remotes) {
	const folder = join(newFolder(), "shop");
	const sections = Object.entries(remotes).map(([name, url]) => `[remote "${name}"]\n\turl = ${url}\n`);
	mkdirSync(join(folder, ".git"), { recursive: true });
	writeFileSync(join(folder, ".git/config"), `[core]\n\tbare = false\n${sections.join("")}`);
	return folder;
}

const ORIGIN = { origin: "git@planted.example:acme/shop.git" };

test.each([
	{ of: "other remotes", make: () => [checkOut(ORIGIN), checkOut({ origin: "git@planted.example:rival/shop.git" })] },
	{ of: "no remotes", make: () => [checkOut({}), checkOut({})] },
	{ of: "folders that are gone", make: () => ["/home/ann/work/shop", "/home/ann/play/shop"] },
	{ of: "one repository", make: (root = checkOut(ORIGIN)) => [join(root, "apps/api"), join(root, "services/api")] },
])("namesakes of $of are two projects, each with its own files", async ({ make }) => {
	const transcripts = make().map((folder, at) => plant(`s${at}`, folder));
	const out = await exported(transcripts);
	const count = async (inputs) => {
		const { by_project, by_file } = await meterFiles(inputs, { causes: true });
		return [by_project, by_file].map((split) => Object.keys(split).length);
	};

	expect(await count([out])).toEqual([2, (await count(transcripts))[1]]);
	expect(findPlanted(out)).toEqual([]);
});

test("a remote that is added later counts, though the index holds the session", async () => {
	const [folder, cache] = [checkOut({}), { folder: newFolder(), version: "1" }];
	const transcripts = [plant("a", checkOut(ORIGIN)), plant("b", folder)];
	const count = async () => Object.keys((await meterFiles([await exported(transcripts, { cache })])).by_project).length;
	// The index keeps nothing of a file that was written within the clock's last tick.
	await delay(50);
	expect(await count()).toBe(2);
	writeFileSync(join(folder, ".git/config"), `[remote "origin"]\nurl = ${ORIGIN.origin}\n`);
	expect(await count()).toBe(1);
});

test.each([
	{ origin: "https://bob:secret@planted.example/Acme/shop" },
	{ origin: "ssh://git@planted.example:2222/acme/shop.git/" },
	{ origin: "git@planted.example:bob/shop.git", upstream: "https://planted.example/acme/shop.git" },
])("a clone from $origin is the same project", async (remotes) => {
	const out = await exported([plant("a", checkOut(ORIGIN)), plant("b", checkOut(remotes))]);

	expect(Object.keys((await meterFiles([out])).by_project)).toHaveLength(1);
});

test("with one key, a project and its files match across people, wherever they keep it", async () => {
	const ann = await exported([plant("a", checkOut(ORIGIN))], { user: "ann" });
	const bob = await exported([plant("b", checkOut(ORIGIN))], { user: "bob" });
	const apart = await exported([plant("c", checkOut(ORIGIN))], { user: "cy", key: "another team's key" });
	const [one, team] = [await meterFiles([ann], { causes: true }), await meterFiles([ann, bob], { causes: true })];

	expect(Object.keys(team.by_project)).toEqual(Object.keys(one.by_project));
	expect(Object.keys(team.by_file).sort()).toEqual(Object.keys(one.by_file).sort());
	expect(Object.keys((await meterFiles([ann, apart])).by_project)).toHaveLength(2);
	expect(team.by_user.bob.cost_usd).toBeCloseTo(team.totals.cost_usd / 2, 9);
	expect((await meterFiles([ann, bob], { users: ["bob"] })).totals).toEqual(team.by_user.bob);
	await expect(meterFiles([ann, bob], { users: ["cy"] })).rejects.toThrow("The users are ann, bob.");
});

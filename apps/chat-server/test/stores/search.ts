import { afterAll, beforeAll, expect, test } from "vitest";
import { clientOf } from "../client.js";
import { startModel } from "../harness.js";
import { startServer } from "../server.js";

export function searchTests(newStore) {
	let [model, server, ann, bob] = [];
	const search = (client, q, more = "") => client.json("GET", `/api/conversations?q=${encodeURIComponent(q)}${more}`);
	const titles = async (client, q) => (await search(client, q)).conversations.map(({ title }) => title);
	beforeAll(async () => {
		model = await startModel({ policy: ({ prompt }) => ({ text: prompt === "Trip" ? "Take the ferry." : "Noted." }) });
		const store = await newStore();
		server = await startServer({ ...store, env: { ...store.env, ...model.env, FANMETER_TOKENS: "ann:a,bob:b" } });
		[ann, bob] = [clientOf(server, "a"), clientOf(server, "b")];
		const { conversation_id } = await ann.finished(await ann.send("Trip"));
		await ann.finished(await ann.send(`${"é ".repeat(300)}then Café Zürich, МОСКВА or 東京都?`, conversation_id));
		await ann.finished(await ann.send('Sums\nIs "100%" of a_b \\ right!\u0000 Don’t, I won\'t be **very** sure'));
		await bob.finished(await bob.send("Bob's ferry"));
	});
	afterAll(() => server.kill().then(model.close));

	test.each([
		{ rule: "replies are searched, and only one's own", q: "ferry", found: ["Trip"] },
		{ rule: "case and accents do not matter", q: "CAFE zurich москва", found: ["Trip"] },
		{ rule: "text without spaces is found in part", q: "京都", found: ["Trip"] },
		{ rule: "words may be in different turns", q: "ferry café", found: ["Trip"] },
		{ rule: "every word must be there", q: "ferry sums", found: [] },
		{ rule: "any apostrophe finds any other", q: "DON'T won’t", found: ["Sums"] },
		{ rule: "a quoted phrase is found whole", q: '“take the ferry” "café  zurich"', found: ["Trip"] },
		{ rule: "a quoted phrase keeps its order", q: '"the take"', found: [] },
		{ rule: "a phrase may cross a line's end or emphasis", q: '"sums is" "very sure"', found: ["Sums"] },
		{ rule: "the punctuation of a question is no part of a word", q: "(take, ferry?", found: ["Trip"] },
		{ rule: "signs stand for themselves", q: '"100%" a_b \\ right!\u0000', found: ["Sums"] },
		{ rule: "signs are no wildcards", q: "t_ke", found: [] },
		{ rule: "a blank query lists all", q: " ", found: ["Sums", "Trip"] },
	])("$rule", async ({ q, found }) => expect(await titles(ann, q)).toEqual(found));

	test("a match names its turn and quotes it as written, and results come in pages", async () => {
		const [{ match }] = (await search(ann, "zurich")).conversations;
		expect(match).toEqual({ turn: 2, excerpt: expect.stringMatching(/^….{10,30} Zürich, МОСКВА/) });
		expect((await search(ann, "the ferry")).conversations[0].match).toEqual({ turn: 2, excerpt: "Take the ferry." });
		const first = await search(ann, "e", "&limit=1");
		const second = await search(ann, "e", `&limit=1&cursor=${first.next_cursor}`);
		expect([first, second]).toMatchObject([
			{ conversations: [{ title: "Sums" }] },
			{ conversations: [{ title: "Trip" }], next_cursor: null },
		]);
	});
}

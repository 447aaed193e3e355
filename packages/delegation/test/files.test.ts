import { deflateSync } from "node:zlib";
import { modelMessageSchema } from "ai";
import { expect, test } from "vitest";
import * as z from "zod";
import { quoteFirstCall } from "../src/index.js";
import { fanOut, PRICES, rootThen, scriptedModel } from "./support/model.js";
import { calling, connect } from "./support/providers.js";
import { finish, listCrashes, start, tool } from "./support/run.js";

const PNG = Buffer.concat([Buffer.from("89504e470d0a1a0a", "hex"), Buffer.alloc(30_000, 7)]);
const BASE64 = PNG.toString("base64");
const showing = (...parts) => ({ prompt: undefined, messages: [{ role: "user", content: parts }] });
const shot = tool(() => BASE64, {
	toModelOutput: ({ output }) => ({
		type: "content",
		value: [{ type: "image-data", data: output, mediaType: "image/png" }],
	}),
});

test.each([
	{ form: "bytes", part: { type: "image", image: PNG } },
	{ form: "base64 of the wrong type", part: { type: "image", image: BASE64, mediaType: "image/jpeg" } },
	{ form: "a data URL", part: { type: "file", data: new URL(`data:image/png;base64,${BASE64}`), mediaType: "image" } },
	{ form: "AI SDK 7's tagged data", part: { type: "file", data: { type: "data", data: PNG }, mediaType: "image" } },
])("an image as $form reaches each version of the interface in its own shape", async ({ part }) => {
	for (const [specificationVersion, data] of [
		["v3", BASE64],
		["v4", { type: "data", data: BASE64 }],
	]) {
		const model = scriptedModel(() => "A page");
		const { messages } = await finish({ model: { ...model, specificationVersion }, ...showing(part) });
		expect(model.calls[0].options.prompt[0].content[0]).toEqual({ type: "file", mediaType: "image/png", data });
		expect(z.array(modelMessageSchema).parse(JSON.parse(JSON.stringify(messages)))).toEqual(messages);
	}
});

test.each(["anthropic", "responses", "google", "openai"])("%s is sent a tool's screenshot as an image", async (api) => {
	const bodies = [];
	const policy = ({ body }) => (bodies.push(JSON.stringify(body)) === 1 ? calling("shot", {}) : { text: "Seen" });
	const { model, prices } = await connect({ name: `${api}:own-model` }, { policy });
	const { reply, codes } = await finish({ model, prices, tools: { shot } });
	expect([reply, codes]).toEqual(["Seen", []]);
	// As the text of a result, it would stand within escaped quotes.
	expect(bodies[1]).toContain(`${BASE64}"`);
});

test("after any crash, the files of the prompt, a result and a preload are sent as they were", async () => {
	const play = async (resumeFrom) => {
		const first = { calls: [["shot"], ...fanOut(1, { preload: [{ tool: "shot" }] }).calls] };
		const model = rootThen(first);
		const image = { type: "image", image: resumeFrom ? "AAAA" : PNG };
		const tools = { shot: { ...shot, repeatable: true } };
		const run = await finish({ model, tools, resumeFrom, ...showing(image, { type: "text", text: "go" }) });
		return {
			...run,
			images: model.calls.map(({ options }) => JSON.stringify(options.prompt).split(BASE64).length - 1),
		};
	};
	const whole = await play();
	expect(whole.images).toEqual([1, 1, 2]);
	for (const resumeFrom of listCrashes(whole)) {
		const { images } = await play(resumeFrom);
		expect(images).toEqual(whole.images.slice(3 - images.length));
	}
});

const PAGE = "<< /Type /Page /Parent 2 0 R >>";
const packed = (objects) =>
	`<< /Type /ObjStm /Filter /FlateDecode >>\nstream\n${deflateSync(objects).toString("latin1")}\nendstream`;
const pdf = (body) => ({
	type: "file",
	mediaType: "application/pdf",
	data: Buffer.from(`%PDF-1.7 <</Type/Pages>> ${body}`, "latin1"),
});

test.each([
	{ file: "an image", part: { type: "image", image: PNG }, tokens: 16_000 },
	{ file: "a small image", part: { type: "image", image: PNG }, limits: { maxImageTokens: 2000 }, tokens: 2000 },
	{ file: "two pages", part: pdf(PAGE.repeat(2)), tokens: 32_000 },
	{ file: "three compressed pages", part: pdf(packed(PAGE.repeat(3))), tokens: 48_000 },
	{ file: "an encrypted PDF", part: pdf(`${PAGE} /ObjStm stream\nnoise`), tokens: 1_000_000 },
	{
		file: "a PDF elsewhere",
		part: { ...pdf(""), data: "https://example.com/a.pdf" },
		limits: { maxFileTokens: 9000 },
		tokens: 9000,
	},
	{ file: "a text file", part: { type: "file", mediaType: "text/plain", data: Buffer.alloc(5000, "a") }, tokens: 5000 },
])("$file reserves $tokens tokens", async ({ part, limits, tokens }) => {
	const quote = async (...parts) =>
		(
			await quoteFirstCall({
				model: scriptedModel(),
				prices: PRICES,
				limits,
				...showing(...parts, { type: "text", text: "go" }),
			})
		).most.tokens;
	expect(Math.floor(((await quote(part)) - (await quote())) / 1000) * 1000).toBe(tokens);
});

test("a file that only a provider has is refused, by its place", () => {
	const part = { type: "file", mediaType: "application/pdf", data: { type: "reference", reference: { openai: "f" } } };
	expect(() => start({ model: scriptedModel(), ...showing(part) })).toThrow(
		"messages.0.content.0: a file needs its data",
	);
});

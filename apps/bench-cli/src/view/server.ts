import { randomBytes, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer, type IncomingMessage, type OutgoingHttpHeaders } from "node:http";
import type { AddressInfo } from "node:net";
import { InputError } from "@fanmeter/stream-parser";
import { UsageError } from "../cli/failure.js";
import { type Answers, Refusal } from "./answers.js";

const LOOPBACK = "127.0.0.1";
/** Any port, because a tunnel may bring the page to another. A rebinding attack cannot use these names. */
const LOCAL_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d{1,5})?$/i;
const HEADERS = {
	"Content-Security-Policy":
		"default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; font-src data:; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
	"Cross-Origin-Resource-Policy": "same-origin",
	"X-Content-Type-Options": "nosniff",
	// The address holds the token, and the answers hold the user's prompts.
	"Referrer-Policy": "no-referrer",
	"Cache-Control": "no-store",
};
const PAGE = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>fanmeter</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="style.css">
<script type="module" src="app.js"></script>
<div id="app"></div>
<noscript>This page needs JavaScript. For one that does not, run fanmeter meter --format html.</noscript>
`;

interface Reply {
	status?: number;
	type?: string;
	headers?: OutgoingHttpHeaders;
	body?: string | Buffer;
}

/** Listens on loopback, and gives the page's address. All that it serves lies under a random first segment. */
export async function serve(answers: Answers, port = 0): Promise<{ address: string; visited: Promise<unknown> }> {
	const token = randomBytes(16).toString("hex");
	const read = (name: string): Buffer => readFileSync(new URL(`./view/${name}`, import.meta.url));
	const files = new Map<string, Reply>([
		["", { type: "text/html", body: PAGE }],
		["app.js", { type: "text/javascript", body: read("app.js") }],
		["style.css", { type: "text/css", body: read("style.css") }],
	]);

	async function reply({ method, url = "", headers }: IncomingMessage): Promise<Reply> {
		if (!LOCAL_HOST.test(headers.host ?? "")) throw new Refusal(403, `Open this page at ${LOOPBACK} or localhost.`);
		const [, given = "", path, query] = /^\/([^/?]*)(?:\/([^?]*))?(?:\?(.*))?$/.exec(url) ?? [];
		if (!isSame(given, token))
			throw new Refusal(403, "Open the whole link that fanmeter view printed. Each start has a new one.");
		if (method !== "GET" && method !== "HEAD") return { status: 405, headers: { Allow: "GET, HEAD" } };
		if (path === undefined) return { status: 308, headers: { Location: `/${token}/` } };
		const file = files.get(path);
		if (file) return file;
		const answer = answers.get(path);
		if (!answer) throw new Refusal(404, "There is no such page.");
		const { etag, body } = await answer(new URLSearchParams(query));
		if (headers["if-none-match"] === etag) return { status: 304, headers: { ETag: etag } };
		return { type: "application/json", headers: { ETag: etag }, body: body() };
	}

	const server = createServer(async (request, response) => {
		const { status = 200, type = "text/plain", headers, body } = await reply(request).catch(explain);
		response.writeHead(status, { ...HEADERS, "Content-Type": `${type}; charset=utf-8`, ...headers }).end(body);
	});
	await once(server.listen(port, LOOPBACK), "listening").catch((error: NodeJS.ErrnoException) => {
		const cause = error.code === "EADDRINUSE" ? "is in use" : `cannot be used (${error.code})`;
		throw new UsageError(`Port ${port} ${cause}. Give another with --port, or leave it out for any free one.`);
	});
	const address = `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/${token}/`;
	return { address, visited: once(server, "request") };
}

function isSame(given: string, token: string): boolean {
	const [a, b] = [Buffer.from(given), Buffer.from(token)];
	return a.length === b.length && timingSafeEqual(a, b);
}

function explain(error: Error): Reply {
	const status = error instanceof Refusal ? error.status : error instanceof InputError ? 422 : 500;
	return { status, body: error.message };
}

import { isUtf8 } from "node:buffer";
import { errorCodes } from "fastify";
import { Refusal } from "../errors.js";
import type { App } from "./context.js";

/** Many clients name a content type, often a form's, on a request that has no body. */
export function acceptJsonOrNothing(app: App): void {
	const parseJson = app.getDefaultJsonParser("error", "error");
	app.removeAllContentTypeParsers();
	app.addContentTypeParser<Buffer>("application/json", { parseAs: "buffer" }, (request, body, done) => {
		if (body.length === 0) return done(null);
		if (isUtf8(body)) return parseJson(request, body.toString(), done);
		done(new Refusal("invalid_request", "body: Not UTF-8 text. Send it as UTF-8, uncompressed.", { param: "body" }));
	});
	app.addContentTypeParser<Buffer>("*", { parseAs: "buffer" }, (request, body, done) =>
		done(body.length === 0 || request.is404 ? null : new errorCodes.FST_ERR_CTP_INVALID_MEDIA_TYPE()),
	);
}

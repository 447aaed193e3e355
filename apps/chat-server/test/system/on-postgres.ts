import { afterAll, beforeAll, describe } from "vitest";
import { hasPostgres, type Postgres, startPostgres } from "./postgres.js";

export function onPostgres(title, declare) {
	describe.skipIf(!hasPostgres)(title, () => {
		let postgres: Postgres;
		beforeAll(async () => {
			postgres = await startPostgres();
		});
		afterAll(() => postgres?.remove());
		declare(() => postgres);
	});
}

import { once } from "node:events";
import { get } from "node:http";
import { expect, test } from "vitest";
import { clientOf, metricOf } from "../client.js";
import { expectWholeJournal } from "../harness.js";
import { seedConversation } from "../seed.js";
import { startServer, temporaryFolder } from "../server.js";

test("clients that stop reading a long journal hold little memory, and lose nothing when they read on", async () => {
	const data = temporaryFolder();
	const conversation = await seedConversation(data, { turns: 1, eventsPerTurn: 100_000 });
	// Twenty copies of this journal are 400 MB, so a server that buffered them would run out of heap or show it below.
	// The young generation is held at one size too, since Node 24 lets it grow much further than Node 20 does.
	const server = await startServer({ data, nodeFlags: ["--max-old-space-size=128", "--max-semi-space-size=16"] });
	const client = clientOf(server);
	const [run] = (await client.conversation(conversation)).turns;
	const before = await metricOf(server, "process_resident_memory_bytes");

	const headers = { authorization: `Bearer ${server.token}` };
	const open = async () => (await once(get(`${server.url}/api/runs/${run.id}/events`, { headers }), "response"))[0];
	const stalled = await Promise.all(Array.from({ length: 20 }, open));
	// Readers take turns, so by the time this one has it all, the others have been sent all that they will take.
	const text = Buffer.concat(await stalled.pop().toArray()).toString();

	expect(await metricOf(server, "fanmeter_streams_open")).toBe(19);
	expect((await metricOf(server, "process_resident_memory_bytes")) - before).toBeLessThan(150e6);
	expect(
		Buffer.concat(await stalled.pop().toArray())
			.toString()
			.replaceAll(/^:\n\n/gm, ""),
	).toHaveLength(text.replaceAll(/^:\n\n/gm, "").length);
	for (const response of stalled) response.destroy();
	// Last, since it is slow and the server waits only so long for a stalled reader.
	expectWholeJournal([...text.matchAll(/^data: (.*)$/gm)].map(([, line]) => JSON.parse(line)));
});

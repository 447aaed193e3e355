import { type Contender, eachChild, INSTRUCTIONS, instantModel } from "../workload.js";

export const contender: Contender = (workload) => {
	const model = instantModel(workload.chunks);
	return eachChild(workload.children, async (goal) => {
		const { stream } = await model.doStream({
			prompt: [
				{ role: "system", content: INSTRUCTIONS },
				{ role: "user", content: [{ type: "text", text: goal }] },
			],
		});
		let reply = "";
		for await (const part of stream) if (part.type === "text-delta") reply += part.delta;
		return reply;
	});
};

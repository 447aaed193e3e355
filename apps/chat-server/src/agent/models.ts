import { findEndpoint, ModelError, openModel } from "@fanmeter/delegation/models";
import { StartupError } from "../errors.js";
import type { Environment } from "../settings/environment.js";
import { chatPolicy } from "./chat-policy.js";

/** The simulator bills as this model would. */
const SIMULATED_MODEL = "claude-sonnet-4-5";
const MADE_UP_KEYS = { ANTHROPIC_API_KEY: "simulated", OPENAI_API_KEY: "simulated", GEMINI_API_KEY: "simulated" };

type Model = Awaited<ReturnType<typeof openModel>>;

export interface Models {
	simulated: boolean;
	/** The model that a name such as `ollama:qwen3` stands for, or the server's own. */
	resolve(name?: string): Promise<Model>;
	close(): Promise<void>;
}

export async function openModels(env: Environment): Promise<Models> {
	const chosen = env.FANMETER_MODEL;
	if (chosen !== undefined) {
		return { simulated: false, resolve: (name = chosen) => openModel(name, env).catch(refuse), close: async () => {} };
	}
	const { startSimulator } = await import("@fanmeter/simulator");
	const simulator = env.FANMETER_SIM_URL
		? { url: env.FANMETER_SIM_URL, close: async () => {} }
		: await startSimulator({ policy: chatPolicy, speed: env.FANMETER_SIM_SPEED });
	const simulate = async (name: string): Promise<Model> =>
		openModel(`anthropic:${findEndpoint(name, MADE_UP_KEYS).id}`, {
			...MADE_UP_KEYS,
			ANTHROPIC_BASE_URL: simulator.url,
		});
	return {
		simulated: true,
		resolve: (name = SIMULATED_MODEL) => simulate(name).catch(refuse),
		close: () => simulator.close(),
	};
}

function refuse(error: unknown): never {
	throw error instanceof ModelError ? new StartupError(error.message) : error;
}

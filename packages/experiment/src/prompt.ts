import type { Unit } from "@fanmeter/fixtures";
import { quote } from "shell-quote";
import type { SpawnForm } from "./options.js";
import type { ArmPlan } from "./setup/experiment.js";

// The simulated model follows these prompts by reading them back, so both directions live in this file.

type Behaviour = NonNullable<ArmPlan["behaviour"]>;

const HANDS_OFF = "Do not open, search or run any unit yourself. Put every subagent's answer in your final reply.";
const BEHAVIOURS: Record<Behaviour, string> = {
	fanout: `Start one subagent for each unit, all in one reply and in the foreground. ${HANDS_OFF}`,
	packed: `Start exactly one subagent, in the foreground, and give it all the units. ${HANDS_OFF}`,
	inline: "Start no subagent. Do every unit yourself, and make the tool calls for all of them in one reply.",
	serial: "Start no subagent. Do every unit yourself, one unit a turn: wait for each result before the next tool call.",
};
const SPAWN_FORMS: Record<SpawnForm, string> = {
	items: "Write the instructions once, as `context`, and list the units as `items`.",
	listed: "Write the instructions once, as `context`, and give each unit an entry in `tasks`.",
	plain: "Give each unit an entry in `tasks` whose goal holds all the instructions, and use no `context`.",
	preloaded: "List the units as `items`, and give the call that each one needs as `preload`.",
	direct: "List the units as `items`, give the call that each one needs as `preload`, and set `direct`.",
};

export const HEADINGS = { root: "Units:", delegated: "Your units:" };

export interface Brief {
	task: string;
	behaviour: Behaviour | undefined;
	spawnForm: SpawnForm | undefined;
	agentType: string | undefined;
	/** File names, or commands in backticks. */
	units: string[];
	delegated: boolean;
}

export function writePrompt({ task, behaviour, spawnForm, agentType }: ArmPlan, units: Unit[]): string {
	const orders = [
		behaviour && BEHAVIOURS[behaviour],
		agentType && `Use subagents of the type "${agentType}".`,
		spawnForm && SPAWN_FORMS[spawnForm],
	];
	const items = units.map(({ name, command }) => (command ? `\`${quote(command)}\`` : name));
	return [task.trim(), orders.filter(Boolean).join(" "), items.length > 0 && listUnits(HEADINGS.root, items)]
		.filter(Boolean)
		.join("\n\n");
}

export function listUnits(heading: string, units: string[]): string {
	return [heading, ...units.map((unit) => `- ${unit}`)].join("\n");
}

/** Null for a text that lists no units, such as one of Claude Code's own helper requests. */
export function readPrompt(prompt: string): Brief | null {
	const text = prompt.replace(/<system-reminder>.*?<\/system-reminder>/gs, "");
	const list = [...text.matchAll(new RegExp(`(${HEADINGS.root}|${HEADINGS.delegated})((?:\n- .+)+)`, "g"))].at(-1);
	if (!list) return null;
	const head = text.slice(0, list.index);
	const behaviour = findSentenceKey(BEHAVIOURS, head);
	return {
		task: (behaviour ? head.slice(0, head.lastIndexOf(BEHAVIOURS[behaviour])) : head).trim(),
		behaviour,
		spawnForm: findSentenceKey(SPAWN_FORMS, head),
		agentType: /Use subagents of the type "(.+?)"/.exec(head)?.[1],
		units: (list[2] ?? "").split("\n- ").slice(1),
		delegated: list[1] === HEADINGS.delegated,
	};
}

function findSentenceKey<Key extends string>(sentences: Record<Key, string>, text: string): Key | undefined {
	return (Object.keys(sentences) as Key[]).find((key) => text.includes(sentences[key]));
}

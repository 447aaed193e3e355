import type { Reply, SimRequest } from "@fanmeter/simulator";

const DELEGATE = "delegate_task";
const BACKGROUND_RESULTS = "[fanmeter] Background tasks have ended";
const ITEM = /^([ \t]*)- +(\S.*)$/;
const MAX_WORDS = 20_000;
const FILLER = "These words stand in for a real answer, and take simulated time and money to write.".split(" ");

/**
 * The simulated model. It delegates one task for each `- ` line of its message, and passes on the lines indented
 * below one, which that child delegates in turn. `[fail]` and `[words N]` steer whoever ends up answering the line,
 * and `[background]` in it has the work go on beside its parent.
 */
export function chatPolicy(request: SimRequest): Reply {
	const last = request.messages.at(-1);
	const message = request.messages.findLast(({ role, toolResults }) => role === "user" && toolResults.length === 0);
	const text = message?.text ?? "";
	const [result] = last?.toolResults ?? [];
	if (result) return { text: result.isError ? `I could not delegate: ${result.text}` : report(result.text) };
	if (text.startsWith(BACKGROUND_RESULTS)) return { text: report(text.slice(text.indexOf("\n"))) };
	const goals = request.tools.some((tool) => tool.name === DELEGATE) ? goalsIn(text) : [];
	const tasks = goals.map((goal) => ({ goal, ...(headline(goal).includes("[background]") && { background: true }) }));
	if (tasks.length > 0) return { toolCalls: [{ name: DELEGATE, input: { tasks } }] };
	if (text.includes("[fail]")) return { error: { status: 400, message: "The simulated model was asked to fail." } };
	const isChild = request.system.startsWith("You are a subagent");
	return {
		text: (isChild ? `Simulated result for “${headline(text)}”.` : greeting(request, text)) + filler(text, isChild),
	};
}

/** The outermost items, each with the lines indented below it. */
function goalsIn(text: string): string[] {
	const goals: string[] = [];
	let depth = Infinity;
	for (const line of text.split(/\r?\n/)) {
		const [, indent, item] = ITEM.exec(line) ?? [];
		if (indent !== undefined && item !== undefined && indent.length <= depth) {
			depth = indent.length;
			goals.push(item);
		} else if (line.search(/\S/) > depth) goals.push(`${goals.pop()}\n${line}`);
	}
	return goals;
}

function report(toolOutput: string): string {
	const listed: { status: string; summary: string }[] = JSON.parse(toolOutput).results;
	const results = listed.filter(({ status }) => status !== "running");
	if (results.length === 0) return "The work goes on in the background.";
	const completed = results.filter(({ status }) => status === "completed").length;
	const items = results.map(({ status, summary }) => {
		const mark = status === "completed" ? "" : `**${status}:** `;
		return `- ${mark}${summary.replaceAll(/\n+/g, "\n  ")}`;
	});
	return `**${completed} of ${results.length}** delegated tasks completed:\n\n${items.join("\n")}`;
}

function greeting({ messages }: SimRequest, text: string): string {
	const turn = messages.filter(({ role }) => role === "user").length;
	return (
		`This is a **simulated** reply to message ${turn}, “${headline(text)}”.\n\n` +
		"To see me delegate, send a list with one task on each `- ` line. An indented list is delegated again."
	);
}

function headline(text: string): string {
	return [...(text.trim().split(/\r?\n/, 1)[0] ?? "")].slice(0, 200).join("");
}

/** Children differ in length, as real ones do, so that a timeline has something to show. */
function filler(text: string, isChild: boolean): string {
	const asked = /\[words (\d+)\]/.exec(text)?.[1];
	const words = asked ? Math.min(Number(asked), MAX_WORDS) : Number(isChild) * FILLER.length * (text.length % 3);
	return Array.from({ length: words }, (_, index) => ` ${FILLER[index % FILLER.length]}`).join("");
}

import { posix } from "node:path";
import * as z from "zod";
import { type ExperimentFile, fields } from "./fields.js";

interface Fault {
	path: (string | number)[];
	message: string;
}

const fault = (message: string, ...path: Fault["path"]): Fault => ({ path, message });
const leavesFolder = (path: string): boolean => /^([/\\]|[A-Za-z]:)|(^|[/\\])\.\.([/\\]|$)/.test(path);
const uses = (words: string[] | undefined, placeholder: string): boolean =>
	words?.join().includes(placeholder) ?? false;

export const experimentFileSchema = fields
	.superRefine((file, context) => {
		for (const one of [...workFaults(file), ...unitFaults(file), ...taskFaults(file), ...armFaults(file)])
			context.addIssue({ code: "custom", ...one });
	})
	.meta({ title: "fanmeter experiment" });

export function experimentJsonSchema(): string {
	return `${JSON.stringify(z.toJSONSchema(experimentFileSchema, { target: "draft-7" }), null, "\t")}\n`;
}

function* workFaults(file: ExperimentFile): Generator<Fault> {
	if (!file.tasks && !file.folder && !file.setup) yield fault("give a folder, a setup command, or both", "folder");
	if (!file.tasks && !file.units) yield fault("missing: give units, tasks, or both", "units");
	if (!file.check && !file.score && !file.tasks?.some(({ score }) => score))
		yield fault("missing: give a check, a score, or both", "check");
	for (const key of ["setup", "check", "score"] as const)
		if (uses(file[key], "{unit}")) yield fault("it runs once for all units, so give {units}, not {unit}", key);
	for (const key of ["protect", "editable"] as const)
		if (file[key]?.some((path) => leavesFolder(path) || path.includes("*")))
			yield fault("give files or folders inside the work, with no wildcard", key);
}

function* unitFaults({ units = [], unit_command }: ExperimentFile): Generator<Fault> {
	for (const [at, name] of units.entries()) {
		if (units.indexOf(name) < at) yield fault("it is listed twice", "units", at);
		else if (!unit_command && units.slice(0, at).some((other) => overlap(other, name)))
			yield fault("it overlaps an earlier unit, so the controls cannot tell their work apart", "units", at);
		if (!unit_command && leavesFolder(name)) yield fault("give a path inside the folder", "units", at);
	}
	if (unit_command && units.length === 0) yield fault("it needs units", "unit_command");
	if (unit_command && !uses(unit_command, "{unit}")) yield fault("put {unit} in one of its words", "unit_command");
}

function* taskFaults({ tasks = [], score, repository }: ExperimentFile): Generator<Fault> {
	const someScored = tasks.some((task) => task.score);
	for (const [at, task] of tasks.entries()) {
		if (tasks.findIndex(({ name }) => name === task.name) < at) yield fault("it is used twice", "tasks", at, "name");
		if (someScored && !task.score && !score)
			yield fault("missing, and there is none at the top to use instead", "tasks", at, "score");
		if (task.commit && !repository) yield fault("it needs a repository at the top", "tasks", at, "commit");
		if (task.commit && task.folder) yield fault("the commit gives the work, so leave it out", "tasks", at, "folder");
		if (task.tests && !task.commit) yield fault("they need a commit to be taken from", "tasks", at, "tests");
		if (task.tests?.some(leavesFolder)) yield fault("give paths inside the repository", "tasks", at, "tests");
	}
}

function* armFaults({ arms, prompt, tasks, units }: ExperimentFile): Generator<Fault> {
	for (const [at, arm] of arms.entries()) {
		const { name, behaviour = name, agents = {}, agent_type } = arm;
		if (arms.findIndex((other) => other.name === name) < at) yield fault("it is used twice", "arms", at, "name");
		if (!arm.prompt && !prompt && !tasks)
			yield fault("missing, and there is none at the top to use instead", "arms", at, "prompt");
		if (arm.behaviour && !units)
			yield fault("it orders how to share out units, so give units", "arms", at, "behaviour");
		if (arm.spawn_form && behaviour !== "fanout") yield fault("it needs behaviour: fanout", "arms", at, "spawn_form");
		if (agent_type && !Object.hasOwn(agents, agent_type))
			yield fault("it is not one of this arm's agents", "arms", at, "agent_type");
		if (arm.command && arm.driver) yield fault("the command runs this arm, so leave it out", "arms", at, "driver");
	}
}

function overlap(one: string, other: string): boolean {
	const [a, b] = [posix.join("/", one, "/"), posix.join("/", other, "/")];
	return a.startsWith(b) || b.startsWith(a);
}

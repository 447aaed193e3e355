// Records what a release offers and prints, for promises.test.ts: node record.js BUILT_CHECKOUT_OF_THE_RELEASE
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { JSON_COMMANDS, listCommands, listFlags, STORED } from "./surface.js";

const checkout = resolve(process.argv[2]);
const cli = join(checkout, "apps/bench-cli/bin/fanmeter.js");
const fanmeter = (...args) =>
	execFileSync(process.execPath, [cli, ...args], { cwd: STORED, env: { TZ: "UTC" }, encoding: "utf8" });
const save = (name, value) => writeFileSync(join(STORED, name), `${JSON.stringify(value, null, "\t")}\n`);

const commands = listCommands(fanmeter("--help"));
save("names.json", {
	flags: Object.fromEntries(commands.map((command) => [command, listFlags(fanmeter(command, "--help"))])),
});
for (const [name, args] of Object.entries(JSON_COMMANDS)) {
	save(`printed/${name}.json`, JSON.parse(fanmeter(...args, "--json", ...(args[0] === "meter" ? ["--no-cache"] : []))));
}

// Writes a tarball of every package and app. npm's own pack would leave "workspace:" ranges in their manifests.
import { execFileSync } from "node:child_process";
import { resolve } from "node:path";

const [folder, ...extra] = process.argv.slice(2);
if (!folder || extra.length > 0) {
	console.error("Name the one folder that the tarballs go to: npm run pack -- DIR");
	process.exit(2);
}

const destination = resolve(process.env.INIT_CWD ?? ".", folder);
const run = (command, ...args) => execFileSync(command, args, { stdio: ["ignore", 2, 2] });
run("npm", "run", "setup");
run("npm", "run", "build");
execFileSync("pnpm", ["--filter=./packages/*", "--filter=./apps/*", "pack", "--pack-destination", destination]);
console.log(destination);

import { build } from "esbuild";
import { bundle } from "../../scripts/bundle.js";

// libsql is native code. BullMQ and pg are in the cluster's own chunk, so nobody installs them and one server never loads them.
await bundle(build, {
	entryPoints: ["src/main.ts", "src/single/writer-thread.ts"],
	external: ["libsql"],
});

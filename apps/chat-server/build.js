import { build } from "esbuild";
import { bundle } from "../../scripts/bundle.js";

// libsql is native code, BullMQ reads SQL files beside itself, and it must share one pg with the server.
await bundle(build, {
	entryPoints: ["src/main.ts", "src/single/writer-thread.ts"],
	external: ["libsql", "bullmq", "pg"],
});

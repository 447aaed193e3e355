import { loadavg } from "node:os";
import { monitorEventLoopDelay } from "node:perf_hooks";
import { measureBreakEven } from "./break-even.js";
import { measureForms } from "./forms.js";
import { measurePacking } from "./packing.js";
import { measurePeers } from "./peers.js";

const PARTS: Record<string, () => Promise<void>> = {
	forms: measureForms,
	"break-even": measureBreakEven,
	packing: measurePacking,
	peers: measurePeers,
};

const wanted = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS);
console.log("SIMULATED, at speed 1 and the default profile.");
for (const name of wanted) {
	const measure = PARTS[name];
	if (!measure) throw new Error(`There is no part "${name}". Name any of ${Object.keys(PARTS).join(", ")}.`);
	// Trials share this process, so a late timer in one counts against the others.
	const delay = monitorEventLoopDelay({ resolution: 10 });
	delay.enable();
	await measure();
	delay.disable();
	const lateMs = (delay.percentile(99) / 1e6).toFixed(0);
	console.log(`Load average ${loadavg()[1]?.toFixed(1)}. 99% of this process's timers fired within ${lateMs} ms.`);
}

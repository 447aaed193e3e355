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
	await measure();
}

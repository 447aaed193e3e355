import { serveScan } from "@fanmeter/stream-parser/node";
import { prepareSummaries, type Recipe } from "./summarisers.js";

await serveScan<Recipe>(prepareSummaries);

import { serveScan } from "@fanmeter/stream-parser/node";
import { prepareSummaries, type Recipe } from "./summarisers.js";

void serveScan<Recipe>(prepareSummaries);

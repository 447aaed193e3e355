import { serveScan } from "./scan/serve-scan.js";

await serveScan();

import { serveScan } from "./scan/serve-scan.js";

void serveScan();

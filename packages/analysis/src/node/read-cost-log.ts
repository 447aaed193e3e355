// A file of its own, so that a bundle loads zod only for a cost log: that takes as long as metering a small transcript.
export { readCostLog } from "@fanmeter/metering";

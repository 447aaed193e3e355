export { readServing, type Serving } from "./sdk/serving.js";
export { type Count, readUsage, type SdkUsage } from "./sdk/usage.js";

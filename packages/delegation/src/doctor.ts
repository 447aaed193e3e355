export { type CheckResult, checkModel, type DoctorReport, estimateCheckUsd } from "./doctor/check-model.js";
export type { DoctorOptions } from "./doctor/examination.js";

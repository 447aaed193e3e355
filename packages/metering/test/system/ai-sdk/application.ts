import { registerTelemetry } from "ai";
import { createRecorder } from "../../../dist/recorder.js";

registerTelemetry(createRecorder("runs.jsonl"), createRecorder(process.stdout));

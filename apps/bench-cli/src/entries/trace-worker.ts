import { serveConversion } from "@fanmeter/analysis/node";
import { prepareConversion } from "../history/trace/convert.js";

void serveConversion(prepareConversion, ({ parts }) => parts.map(({ buffer }) => buffer as ArrayBuffer));

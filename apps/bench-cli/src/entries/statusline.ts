import { runStatusline } from "../hooks/statusline.js";

void runStatusline(undefined, {});

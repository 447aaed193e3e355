import { runStatusline } from "../hooks/statusline.js";

await runStatusline(undefined, {});

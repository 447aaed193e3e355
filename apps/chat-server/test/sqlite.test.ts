import { describe } from "vitest";
import { newSqliteStore } from "./harness.js";
import { conversationTests } from "./stores/conversations.js";
import { releasedTests } from "./stores/released.js";
import { searchTests } from "./stores/search.js";
import { storeTests } from "./stores/store.js";

for (const suite of [storeTests, conversationTests, searchTests, releasedTests]) {
	describe(suite.name, () => suite(newSqliteStore));
}

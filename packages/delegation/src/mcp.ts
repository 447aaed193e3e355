export { connectMcp, type McpConnection, type McpHealth } from "./mcp/connect.js";
export { type McpServers, mcpServersSchema } from "./mcp/servers.js";

export { connectMcp, type McpConnection } from "./mcp/connect.js";
export { type McpServers, mcpServersSchema } from "./mcp/servers.js";

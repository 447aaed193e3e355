// The public names stand in these two files. Through a named re-export here, a bundler would load zod for every
// importer, and zod takes longer to load than Node does to start.
export * from "./public/core.js";
export * from "./public/schemas.js";

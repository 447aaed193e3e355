import { type Migration, Migrator, sql } from "kysely";
import { messageOf, StartupError } from "../errors.js";
import type { Queries } from "./database.js";
import { indexStoredTurns } from "./search.js";

type Step = string | ((db: Queries) => Promise<void>);

/**
 * The SQL is what SQLite and PostgreSQL both take. A released migration never changes: add another. New columns have
 * defaults, since servers of the release before go on writing during an upgrade.
 */
const MIGRATIONS: Record<string, Step[]> = {
	"0001-conversations": [
		"create table settings (name text primary key, value text not null)",
		`create table daily_spend (
			user_name text not null, day integer not null, simulated integer not null, cost_usd double precision not null,
			uncounted_requests integer not null, primary key (user_name, day, simulated))`,
		`create table conversations (
			id text primary key, user_name text not null, title text, turn_count integer not null,
			created_at bigint not null, updated_at bigint not null)`,
		"create index conversations_by_use on conversations (user_name, updated_at, id)",
		`create table runs (
			id text primary key, conversation_id text not null references conversations on delete cascade,
			user_name text not null, turn integer not null, idempotency_key text, status text not null,
			epoch integer not null, attempts integer not null, allowance_usd double precision not null,
			cancel_requested integer not null, simulated integer not null,
			settled_seq integer not null, agents integer not null, cost_usd double precision not null,
			unpriced_requests integer not null, inexact_requests integer not null,
			created_at bigint not null, started_at bigint, finished_at bigint, reply text, error text,
			unique (conversation_id, turn), unique (conversation_id, idempotency_key))`,
		"create index unfinished_runs on runs (user_name, conversation_id, turn) where finished_at is null",
		`create table messages (
			run_id text primary key references runs on delete cascade, text text not null, preamble text)`,
		`create table events (
			run_id text not null references runs on delete cascade, seq integer not null,
			type text not null, data text not null,
			primary key (run_id, seq))`,
	],
	"0002-estimates-approvals-search": [
		"alter table daily_spend add column unpriced_tokens double precision not null default 0",
		"alter table runs add column unpriced_tokens double precision not null default 0",
		"alter table runs add column allowance_tokens double precision",
		"alter table runs add column estimated_requests integer not null default 0",
		"alter table runs add column parked integer not null default 0",
		"alter table runs add column retry_of text",
		"alter table runs add column approvals text",
		"alter table runs add column outcome text",
		`create index runs_in_line on runs (user_name, status, created_at, parked, cancel_requested, finished_at)
			where finished_at is null`,
		`create table answers (
			run_id text not null references runs on delete cascade, tool_call_id text not null, answer text not null,
			primary key (run_id, tool_call_id))`,
		`create table search_texts (
			run_id text not null references runs on delete cascade, part text not null, text text not null,
			primary key (run_id, part))`,
	],
	"0003-deletions-holds-summaries": [
		"create table deleted_conversations (id text primary key)",
		"alter table runs add column holds_budget integer not null default 1",
		"alter table messages add column compacted text",
		"alter table runs add column stopped_agents text",
		"update runs set holds_budget = 0 where parked = 1",
		indexStoredTurns,
	],
};

/** On PostgreSQL, Kysely takes a lock and opens a transaction, so several servers may call this at once. */
export async function migrate(db: Queries): Promise<void> {
	const migrations = Object.entries(MIGRATIONS).map(([name, steps]) => [name, inOrder(steps)]);
	const migrator = new Migrator({ db, provider: { getMigrations: async () => Object.fromEntries(migrations) } });
	const { error } = await migrator.migrateToLatest();
	if (!error) return;
	throw new StartupError(
		`Cannot set up the database's tables: ${messageOf(error)}. It must let this user create tables, and be empty or last used by this release or an older one.`,
	);
}

function inOrder(steps: Step[]): Migration {
	return {
		async up(db): Promise<void> {
			for (const step of steps) await (typeof step === "string" ? sql.raw(step).execute(db) : step(db));
		},
	};
}

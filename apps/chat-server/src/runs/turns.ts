import { type Budget, readStanding, runsThatFit } from "../store/budget.js";
import type { Queries } from "../store/database.js";
import { queuedRuns, usersInLine } from "../store/line.js";

interface Place {
	user: string;
	working: number;
	/** Read when the user first comes up. */
	runs?: string[];
}

/** Chooses which queued runs start next. Users take turns, so no backlog holds up anyone but its owner. */
export class Turns {
	readonly #db: Queries;
	readonly #budgetFor: (user: string) => Budget;
	readonly #lastTurn = new Map<string, number>();
	#turn = 0;

	constructor(db: Queries, budgetFor: (user: string) => Budget) {
		this.#db = db;
		this.#budgetFor = budgetFor;
	}

	/** Each place goes to the user with the fewest runs at work and, among equals, to the one who has waited longest. */
	async next(room: number, offered: ReadonlySet<string>): Promise<string[]> {
		const line: Place[] = await usersInLine(this.#db);
		const chosen: string[] = [];
		const lastTurn = ({ user }: Place): number => this.#lastTurn.get(user) ?? 0;
		while (chosen.length < room) {
			const [first] = line.sort((a, b) => a.working - b.working || lastTurn(a) - lastTurn(b));
			if (!first) break;
			first.runs ??= await this.#startable(first.user, room + offered.size);
			const id = first.runs.shift();
			first.working += 1;
			if (id === undefined) line.shift();
			else if (!offered.has(id)) {
				chosen.push(id);
				this.#lastTurn.set(first.user, ++this.#turn);
			}
		}
		return chosen;
	}

	/** Runs that must wait for budget stay out of the queue, where each would cost a claim that fails. */
	async #startable(user: string, most: number): Promise<string[]> {
		const budget = this.#budgetFor(user);
		const fit = runsThatFit(await readStanding(this.#db, user, budget), budget);
		return fit === 0 ? [] : queuedRuns(this.#db, user, Math.min(fit, most));
	}
}

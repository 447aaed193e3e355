export type ExperimentErrorCode =
	/** An option, or a gate, cannot be used as given. */
	| "bad-option"
	/** An experiment file, a corpus or a profile is unreadable or wrong. */
	| "bad-file"
	/** The program that runs an arm is missing, or cannot run it. */
	| "no-driver"
	| "setup-failed"
	/** The output folder is in use, unwritable, or holds something else. */
	| "bad-folder"
	/** A live experiment was not confirmed. */
	| "declined";

/** A refusal. The message names the file, field or option, then the cause, then the remedy. */
export class ExperimentError extends Error {
	override readonly name = "ExperimentError";
	readonly code: ExperimentErrorCode;

	constructor(code: ExperimentErrorCode, message: string, options?: ErrorOptions) {
		super(message, options);
		this.code = code;
	}
}

import type { ClientName } from "@fanmeter/events";
import type { Shape } from "../picker/shape.js";
import type { CallMeaning, Fact } from "./facts.js";
import type { Row } from "./json.js";

export type SourceName = ClientName;

export interface Source extends ClientFiles {
	name: SourceName;
	/** The client's name for people. */
	label: string;
}

/** All that the scan knows of one client. Every path that it is given is real and absolute. */
export interface ClientFiles {
	/** The folders and files where it may keep its history, the usual one first. They need not exist. */
	locations(machine: Machine): string[];
	lines: LineFormat[];
	documents?: DocumentFormat[];
	compression?: Compression;
	/** True for a `.jsonl` that the client writes and that holds no usage. */
	ignores?(path: string): boolean;
	/** Other files and folders that reading this path also reads. A change to one has it read again. */
	companions?(path: string): string[];
	/** Where the subagents of some files' sessions are, for when those files alone are given. */
	relatives?(files: { path: string; sessions: string[] }[]): Relatives;
	/** The main checkout, if the folder's path shows it to be a worktree that the client made. */
	repository?(folder: string): string | null;
	/** One name for all the files of a session, if a path shows it. The index keeps them together. */
	family?(path: string): string | null;
	/** The folder of the other files that `family` would put with this one. It need not exist. */
	familyFolder?(path: string): string | null;
	/** For event files from before agents had an origin. */
	isUpkeep?(agentType: string): boolean;
}

export interface Machine {
	env: Readonly<Record<string, string | undefined>>;
	home: string;
	platform: string;
}

/** Files or folders, which need not exist. */
export interface Relatives {
	own?: string[];
	/** Their files are read, and kept only if they prove to belong to the sessions. */
	possible?: string[];
}

/** Where a format puts what it finds. */
export interface Output {
	/** False in a scan, which wants only the sizes of a reply's text, a call's input and a result's output. */
	readonly detail: boolean;
	add(fact: Fact): void;
}

/**
 * One JSON object a line. From a file, a row is the picker's view, which has only the keys of `shape` and is gone after
 * the call. `State` must survive `structuredClone`: it is stored, and a file that has grown is read on from it.
 */
export interface LineFormat<State = unknown> {
	source: SourceName;
	/** True for what a process prints, and false for what the client stores. */
	stream: boolean;
	/** A stream that shows less than the stored history, under other ids. Where both are given, it is passed over. */
	abridged?: boolean;
	shape: Shape;
	/** Whether a row, such as a file's first, is this format's and no other's. It may use only keys of `shape`. */
	recognises(row: Row): boolean;
	/** `path` is empty for a live stream. */
	start(path: string): State;
	/** Returns false for a row that may be another format's. A `BadRowError` costs the row alone. */
	read(row: Row, state: State, out: Output): boolean;
	/** Tells what the state still holds back at the file's end, and leaves the state as it is. */
	finish?(state: State, out: Output, path: string): void;
	/** On a stream format: what a call does, for calls that come without their facts. */
	describeCall?(name: string, input: unknown): CallMeaning;
}

/** A file that is read whole, such as a JSON document or a database. */
export interface DocumentFormat {
	/** Whether a folder's file is worth opening. A file that the user names is opened whatever its name. */
	named(path: string): boolean;
	/** `head` is the file's first 4 KB. */
	recognises(head: Buffer, path: string): boolean;
	/** An `UnreadableError` leaves the file out, with a warning. */
	read(path: string, out: DocumentOutput): void | Promise<void>;
	/** For a file of many sessions. Each part is then read and indexed alone. With no parts, the file is read whole. */
	split?(path: string): Promise<DocumentPart[]>;
}

export interface DocumentPart {
	name: string;
	sessions: string[];
	/** Numbers that change whenever its sessions do. */
	stamp: number[];
	/** How large it is beside the others. */
	weight: number;
}

export interface DocumentOutput extends Output {
	/** When it is given, only these sessions are wanted. */
	readonly sessions?: ReadonlySet<string>;
	/** Says that a part of the file was left out, in a clause such as "message m1 is not whole JSON". */
	skip(cause: string): void;
}

/** Lines in a compressed file. */
export interface Compression {
	named(path: string): boolean;
	recognises(head: Buffer): boolean;
	/** Gives a function that fills a buffer with the next plain bytes, and returns their count, 0 at the end. */
	open(file: number): Promise<(into: Buffer) => number>;
}

/** Its message is a clause that gives the cause, such as "its database is locked". */
export class UnreadableError extends Error {}

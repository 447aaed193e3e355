import type { Table } from "./document.js";

export const left = (...titles: string[]): Table["columns"] => titles.map((title) => ({ title }));
export const right = (...titles: string[]): Table["columns"] => titles.map((title) => ({ title, align: "right" }));

export const makeColumns = (words: string[], figures: string[]): Table["columns"] => [
	...left(...words),
	...right(...figures),
];

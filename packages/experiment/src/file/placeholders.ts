export interface Placeholders {
	/** The experiment file's folder. */
	here: string;
	unit?: string;
	units?: string[];
	tests?: string[];
}

export function fillWord(word: string, { here, unit = "" }: Placeholders): string {
	return word.replace(/\{(unit|here)\}/g, (_, key) => (key === "unit" ? unit : here));
}

export function fillCommand(words: string[], values: Placeholders): string[] {
	return words.flatMap((word) => {
		if (word === "{units}") return values.units ?? [];
		return word === "{tests}" && values.tests ? values.tests : fillWord(word, values);
	});
}

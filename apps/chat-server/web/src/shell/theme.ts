import { useLayoutEffect } from "react";
import useLocalStorageState from "use-local-storage-state";
import { useMediaQuery } from "usehooks-ts";

type Theme = "light" | "dark";

export function useTheme(): { theme: Theme; other: Theme; toggle(): void } {
	const system = useMediaQuery("(prefers-color-scheme: dark)") ? "dark" : "light";
	const [chosen, choose, { removeItem }] = useLocalStorageState<Theme>("fanmeter.theme");
	const theme = chosen ?? system;
	const other = theme === "dark" ? "light" : "dark";
	// Going back to the system's theme follows the system again.
	return { theme, other, toggle: () => (other === system ? removeItem() : choose(other)) };
}

export function useAppliedTheme(): void {
	const { theme } = useTheme();
	useLayoutEffect(() => {
		document.documentElement.style.colorScheme = theme;
	}, [theme]);
}

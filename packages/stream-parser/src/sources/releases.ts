/** A build from a branch is numbered 0.0.0 or has a name, and is taken to be new, as is an unknown one. */
export function isBefore(version: string | null, release: string): boolean {
	if (version === null || !/^(?!0\.0\.0)\d/.test(version)) return false;
	return version.localeCompare(release, "en", { numeric: true }) < 0;
}

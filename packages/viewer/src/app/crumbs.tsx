import type { ReactNode } from "react";
import { Link, type Place } from "../parts/links.js";

export function Crumbs({ trail, here }: { trail: { to: Place; name: string }[]; here: string }): ReactNode {
	return (
		<nav className="crumbs" aria-label="Where you are">
			{trail.map(({ to, name }) => (
				<Link key={JSON.stringify(to)} to={to}>
					<bdi>{name}</bdi>
				</Link>
			))}
			<span aria-current="page">{here}</span>
		</nav>
	);
}

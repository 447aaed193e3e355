import type { FinalStatus } from "@fanmeter/events";
import {
	CircleCheck,
	CircleDashed,
	CircleHelp,
	CircleStop,
	CircleX,
	LoaderCircle,
	type LucideIcon,
	OctagonAlert,
} from "lucide-react";
import type { ReactNode } from "react";

export type Status = FinalStatus | "queued" | "running";

export const STATUS_LABELS: Record<Status, string> = {
	queued: "Queued",
	running: "Running",
	completed: "Completed",
	failed: "Failed",
	cancelled: "Stopped",
	limit: "Hit a limit",
	unknown: "End not recorded",
};

const ICONS: Record<Status, LucideIcon> = {
	queued: CircleDashed,
	running: LoaderCircle,
	completed: CircleCheck,
	failed: CircleX,
	cancelled: CircleStop,
	limit: OctagonAlert,
	unknown: CircleHelp,
};

export function StatusIcon({ status }: { status: Status }): ReactNode {
	const Icon = ICONS[status];
	return <Icon className="status-icon" data-status={status} />;
}

export function StatusLabel({ status }: { status: Status }): ReactNode {
	return (
		<span className="status">
			<StatusIcon status={status} />
			{STATUS_LABELS[status]}
		</span>
	);
}

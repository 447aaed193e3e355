// Built beside the bundle, where the experiment loop looks for it.
import "@fanmeter/experiment/supervisor-worker";

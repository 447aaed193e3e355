// Built beside the bundle, where the engine driver looks for it.
import "@fanmeter/experiment/engine-worker";

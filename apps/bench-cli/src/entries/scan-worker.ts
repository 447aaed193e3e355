import "@fanmeter/analysis/worker";

import "@fanmeter/stream-parser/worker";

// The page that `fanmeter view` serves. Bundled for a browser, it draws itself into the element with the id "app".
import { QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { createRoot } from "react-dom/client";
import { App } from "./app/app.js";

export type { Api, ProgressAnswer, SessionAnswer } from "./app/api.js";

createRoot(document.getElementById("app") as HTMLElement).render(
	<QueryClientProvider client={new QueryClient()}>
		<App />
	</QueryClientProvider>,
);

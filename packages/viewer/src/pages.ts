export { type Bar, Bars } from "./charts/bars.js";
export { Chart, REST, seriesColour } from "./charts/chart.js";
export { Drawing } from "./charts/drawing.js";
export { type MeterPageOptions, renderMeterPage } from "./pages/meter-page.js";
export { type PageOptions, renderPage } from "./pages/page.js";
export { renderTracePage } from "./pages/trace-page.js";
export { Excerpt, Fold } from "./parts/fold.js";
export { Headline, Pairs, Section, Warnings } from "./parts/layout.js";
export { Table } from "./parts/table.js";

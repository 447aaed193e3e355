export { checkData, readDataFile, readText } from "@fanmeter/experiment/data-file";

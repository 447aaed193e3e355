export { type Endpoint, findEndpoint, type ModelEnvironment, ModelError, modelId } from "./models/endpoint.js";
export { type OpenModelOptions, openModel } from "./models/open-model.js";

/** The compiled picker, in base64. build.js writes the module that this describes. */
export declare const WASM: string;

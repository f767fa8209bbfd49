export { Approvals } from "./approvals.js";
export { Chat } from "./chat.js";
export { ApiError } from "./connection.js";
export { Gate } from "./gate.js";
export { Denied, guard, guardTool } from "./guard.js";
export { path } from "./paths.js";
export { Sahayak } from "./sahayak.js";
export { readRouting, steeringHeaders } from "./steering.js";
export * from "./types.js";

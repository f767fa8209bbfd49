// Asks the gate before each step and each call. The key needs the scope gate.
import { Denied, guard, Sahayak } from "sahayak-client";
import { key, url } from "./settings.js";

const { gate } = new Sahayak({ url, key, agentId: "demo" });
const { runId } = await gate.openRun({ task: "Settle a complaint", maxSteps: 3 });
// In a real agent, a model chooses each next call.
const calls = [
  { tool: "order_lookup", arguments: { orderId: "ORD-1042" } },
  { tool: "issue_refund", arguments: { orderId: "ORD-1042", amount: 300 } },
  { tool: "delete_customer", arguments: { customerId: "CUST-1" } },
  { tool: "order_lookup", arguments: { orderId: "ORD-1043" } },
];

for (const call of calls) {
  const step = await gate.step(runId);
  if (step.outcome !== "allow") {
    console.log(step.reason);
    break;
  }
  try {
    // Without wait: 0, the refund would wait here until someone decides on it.
    console.log(await guard(gate, { ...call, runId }, () => `${call.tool} ran`, { wait: 0 }));
  } catch (error) {
    if (!(error instanceof Denied)) throw error;
    console.log(error.message);
  }
}

- name: asks for the order, then for proof
  language: english
  steps:
    - {say: "hey where's my order", intent: order_status, action: tool_call, awaiting: orderId}
    - {say: "1042", intent: order_status, awaiting: verification, lacks: [transit, Kite]}
    - {say: "098765 43210", intent: order_status, source: tool, awaiting: nothing, has: [in transit, KC771042], tickets: 0}

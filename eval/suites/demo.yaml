name: The demo store
evaluators:
  - type: intent_match
  - type: action_match
  - type: reply_match
  - {type: trajectory_match, match_mode: unordered}
thresholds: {intent_match: 1, action_match: 1, reply_match: 1, trajectory_unordered_match: 1}

cases:
  - id: a policy comes from the FAQs
    messages:
      - {say: "What is your return policy?", action: answer, source: faq, has: [30 days]}
    reference_trajectory: []

  - id: an order is found
    language: hinglish
    messages:
      - {say: "mera order kahan hai", intent: order_status, awaiting: orderId}
      - {say: "ORD-12345", action: tool_call, has: [In Transit]}
    reference_trajectory:
      - role: assistant
        tool_calls: [{name: order_lookup, arguments: '{"orderId": "ORD-12345"}'}]

  - id: a complaint reaches a person
    language: hindi
    messages:
      - {say: "सामान टूटा हुआ आया", intent: complaint, action: escalate}

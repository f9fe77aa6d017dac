points: 20
deductions:
  error: 4
  warning: 3
  status: {each: 0.5, cap: 1}
tests:
  - {name: one, arguments: [1], stdin: "21", expect: "42", points: 2}
  - {name: uneven, arguments: [300], stdin-file: uneven.in, expect-file: uneven.out, tolerance: 1e-4, points: 8}

points: 20
deductions:
  error: 4                      # for each finding of that severity,
  warning: 1.5
  status: {each: 1, cap: 2}     # or of that group, and at most 2 for them all,
  same-address-write: 5         # or of that check

version: 1
points: 20
deductions:
  error: 4
  status: {each: 1, cap: 2}
  same-address-write: 5.5
exercise: [leak]
build: make
program: tally
arguments: [64]
stdin: "1"
timeout: 5
memory: 1024
readable: [class]

build: install run.sh run
program: run
readable: [COURSE]
arguments: [cat]
stdin: given
tests:
  - {name: spacing, arguments: ['printf " sum=3,\r\n\n4"'], expect: "sum = 3, 4\n"}
  - {name: joined, arguments: [echo 12], expect: 1 2}
  - {name: text, arguments: [echo 3.0], expect: 3}
  - {name: close, arguments: ['echo "x=1.00005e3, -0.00001 .5"'], expect: "x=1000, 0 0.5", tolerance: 1e-4}
  - {name: far, arguments: [echo 1; echo 1000.2], expect: 1 1000, tolerance: 1e-4}
  - {name: sign, arguments: [echo -1], expect: 1, tolerance: 1e-4}
  - {name: nan, arguments: [echo nan], expect: 1, tolerance: 1e9}
  - {name: short, arguments: [echo 1], expect: 1 2}
  - {name: long, arguments: [echo 1; echo 2], expect: 1}
  - {name: silent, arguments: ["true"], expect: 1}
  - {name: quiet, arguments: ["echo timing >&2"], expect: ""}
  - {name: status, arguments: [echo 1; exit 3], expect: 1}
  - {name: crash, arguments: ["echo 1; kill -SEGV $$"], expect: 1}
  - {name: any, arguments: [echo whatever]}
  - {name: flood, arguments: ["yes | head -c 5M"], expect: y}
  - {name: inherits, expect: given}
  - {name: "<b>=1", arguments: ["echo '<script>a'"], expect: "<script>b"}
  - {name: readable, arguments: [cat COURSE/data], expect: shown}
  - {name: file, arguments: [cat COURSE/hidden.out], expect-file: hidden.out}
  - {name: search, arguments: ["! grep -rsaq 'hidden.answe[r]\\|<script>[b]' /job /submission /tmp COURSE"]}

# A max and then a sum in one kernel, on rows that take a few work-items, a work-group, a cluster
# or a loop. It is small enough for a race checker.
version: 1
defaults: {op: expr, dtype: f32}
cases:
  - name: expr/races/rows
    inputs: {x: [3, $n]}
    attrs: {formula: "e = exp(x - reduce_max(x, 1)); y = e / reduce_sum(e, 1)"}
    sweep: {$n: [512, 1024, 2048, 4096, 8192, 16384, 32768, 65536]}
  - name: expr/races/rows_in_place
    inputs: {x: [3, $n]}
    attrs: {formula: "e = exp(x - reduce_max(x, 1)); y = e / reduce_sum(e, 1)"}
    outputs: {y: {alias: x}}
    sweep: {$n: [512, 65536]}
  - name: expr/races/columns_in_place
    inputs: {x: [$n, 24]}
    attrs: {formula: "e = exp(x - reduce_max(x, 0)); y = e / reduce_sum(e, 0)"}
    outputs: {y: {alias: x}}
    sweep: {$n: [512, 8192]}
  # So few and long that a strip is one vector wide.
  - name: expr/races/narrow_strips
    inputs: {x: [$m, $n]}
    attrs: {formula: "e = exp(x - reduce_max(x, 0)); y = e / reduce_sum(e, 0)"}
    sweep: [{$m: 20001, $n: 64, dtype: bf16}, {$m: 70001, $n: 8}]

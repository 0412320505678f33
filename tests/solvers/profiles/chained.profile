kiln-profiles 1

target */gpu
target */cpu
target */accelerator
estimated for a test: a CPU runs each group that it has started to its end
chained_substitution  all  any  group_size=32 block_rows=16

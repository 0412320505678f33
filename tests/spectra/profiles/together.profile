kiln-profiles 1

target */gpu
target */cpu
target */accelerator
estimated for a test: a CPU starts a group on each core
cooperative_tridiagonal  all  any  group_size=16 patience=10000000

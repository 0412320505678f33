kiln-profiles 1

target */gpu
target */cpu
target */accelerator
estimated to stall: no device starts its groups so evenly that none must look twice for a letter
cooperative_tridiagonal  all  any  group_size=16 patience=1

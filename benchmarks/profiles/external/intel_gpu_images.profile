kiln-profiles 1

# The image-based float product for Intel GPUs. It is not embedded: load it with KILN_PROFILES, and keep it if
# `kiln-bench gemm` shows a gain. A device that cannot run a row takes the next, and at last its buffer kernel.

# An item holds 32 results, and 8 steps of 4 rows and of a column: about 80 of its 128 registers.
target intel/gpu
estimated from the register file; not measured on an Intel GPU
products  float  large  family=image_subgroup group_rows=8 group_cols=4 item_rows=4 item_cols=8
products  float  large  family=image vector_width=4 group_rows=8 group_cols=8 item_rows=8 item_cols=4

# These have no subgroups of 8.
target intel/gpu/xe_hpc
target intel/gpu/xe2
estimated from the register file; not measured on an Intel GPU
products  float  large  family=image_subgroup group_rows=16 group_cols=4 item_rows=2 item_cols=16

kiln-profiles 1

# A hardware thread shares 4 KiB of registers among 8 or 16 items, so the results stay at 4 x 4. Shallow tiles
# let several groups share 64 KiB of local memory.
target intel/gpu/gen
target intel/gpu/xe_lp
estimated from the register file and local memory
products  32bit  large  family=tiled vector_width=4 group_rows=16 group_cols=16 item_rows=4 item_cols=4 tile_depth=8 groups_per_unit=2
products  64bit  large  family=tiled vector_width=2 group_rows=16 group_cols=16 item_rows=4 item_cols=2 tile_depth=8 groups_per_unit=2

# The larger chips do more arithmetic for each byte of local memory that they read, so an item keeps 8 x 4 results.
target intel/gpu/xe_hpg
target intel/gpu/xe_hpc
target intel/gpu/xe2
estimated from the register file and local memory
products  float  large  family=tiled vector_width=4 group_rows=16 group_cols=16 item_rows=8 item_cols=4 tile_depth=8 groups_per_unit=2

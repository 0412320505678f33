kiln-profiles 1

# A group has 32 KiB of local memory, which the generic tiles of 64-bit types overrun.
target apple/gpu
estimated from the size of local memory
products  float  large  family=tiled vector_width=4 group_rows=16 group_cols=16 item_rows=8 item_cols=4 tile_depth=8 groups_per_unit=2
products  64bit  any    family=tiled vector_width=2 group_rows=16 group_cols=16 item_rows=4 item_cols=4 tile_depth=8 groups_per_unit=2

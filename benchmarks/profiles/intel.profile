kiln-profiles 1

# A hardware thread shares 4 KiB of registers among 8 or 16 items, so the results stay at 4 x 4. Shallow tiles
# let several groups share 64 KiB of local memory.
target intel/gpu/gen
target intel/gpu/xe_lp
estimated from the register file and local memory; compiled, not run
products  32bit  large  family=tiled vector_width=4 group_rows=16 group_cols=16 item_rows=4 item_cols=4 tile_depth=8 groups_per_unit=2
products  64bit  large  family=tiled vector_width=2 group_rows=16 group_cols=16 item_rows=4 item_cols=2 tile_depth=8 groups_per_unit=2

# The larger chips do more arithmetic for each byte of local memory that they read, so an item keeps 8 x 4 results.
target intel/gpu/xe_hpg
target intel/gpu/xe_hpc
target intel/gpu/xe2
estimated from the register file and local memory; compiled, not run
products  float  large  family=tiled vector_width=4 group_rows=16 group_cols=16 item_rows=8 item_cols=4 tile_depth=8 groups_per_unit=2

# An item has at most 128 registers of 32 bits. With the default settings, these kernels spill.
target intel/gpu
estimated from the compiler's spills; compiled, not run
products  64bit           skinny16,skinny32  family=tiled vector_width=2 group_rows=32 group_cols=8 item_rows=2 item_cols=2 tile_depth=8 groups_per_unit=2
products  64bit           any                family=tiled vector_width=2 group_rows=16 group_cols=16 item_rows=4 item_cols=2 tile_depth=8 groups_per_unit=2
products  complex_double  skinny16           family=tiled vector_width=1 group_rows=32 group_cols=8 item_rows=2 item_cols=2 tile_depth=8 groups_per_unit=2
products  complex_double  any                family=tiled vector_width=1 group_rows=16 group_cols=16 item_rows=2 item_cols=2 tile_depth=8 groups_per_unit=2
cholesky_block     double,complex_float  any  group_size=256 item_cols=4
member_cholesky    complex_double        any  group_size=32 tile_cols=32 panel_cols=4
member_lu          complex_double        any  group_size=32 tile_cols=32 panel_cols=4
reduction_panel    complex_double        any  group_size=256 tile_cols=32 panel_cols=16 block_cols=256
lu_panel           all                   any  group_size=256 strip_bytes=128
qr_panel           double,complex_float  any  group_size=128 panel_cols=16 block_cols=256 groups_per_unit=2
qr_panel           complex_double        any  group_size=128 panel_cols=8 block_cols=256 groups_per_unit=2
radix_sort         int32,int64,float     any  group_size=256 item_rows=3 groups_per_unit=16
radix_sort         double                any  group_size=256 item_rows=5 groups_per_unit=16
substitution       complex_double        any  group_size=256 group_cols=8 step_rows=4
symmetric_product  double,complex_float  any  group_size=64 pass_cols=16
symmetric_product  complex_double        any  group_size=64 pass_cols=8

kiln-profiles 1

# Wavefronts of 64 items: a row of lanes fills one. With 8 x 4 results an item, several stay resident.
target amd/gpu/sea_islands
target amd/gpu/volcanic_islands
target amd/gpu/vega
estimated from the wavefront and the register file; compiled, not run
matrix_vector_n  32bit   any    vector_width=4 group_size=256 group_lanes=64 item_lines=4 groups_per_unit=4
matrix_vector_n  64bit   any    vector_width=2 group_size=256 group_lanes=64 item_lines=4 groups_per_unit=4
products         float   large  family=tiled vector_width=4 group_rows=16 group_cols=16 item_rows=8 item_cols=4 tile_depth=8 groups_per_unit=2
products         double  large  family=tiled vector_width=2 group_rows=16 group_cols=16 item_rows=4 item_cols=4 tile_depth=8 groups_per_unit=2

# Wavefronts of 64 items, with registers for 8 x 8 floats or 8 x 4 doubles an item.
target amd/gpu/cdna1
target amd/gpu/cdna2
target amd/gpu/cdna3
target amd/gpu/cdna4
estimated from the wavefront and the register file; compiled, not run
matrix_vector_n  32bit   any    vector_width=4 group_size=256 group_lanes=64 item_lines=4 groups_per_unit=4
matrix_vector_n  64bit   any    vector_width=2 group_size=256 group_lanes=64 item_lines=4 groups_per_unit=4
products         float   large  family=tiled vector_width=4 group_rows=16 group_cols=16 item_rows=8 item_cols=8 tile_depth=8 groups_per_unit=2
products         double  large  family=tiled vector_width=2 group_rows=16 group_cols=16 item_rows=8 item_cols=4 tile_depth=8 groups_per_unit=2

# Wavefronts of 32 items, as the generic rows assume, and registers for 8 x 8 floats an item.
target amd/gpu/rdna1
target amd/gpu/rdna2
target amd/gpu/rdna3
target amd/gpu/rdna4
estimated from the size of the register file; compiled, not run
products  float  large  family=tiled vector_width=4 group_rows=16 group_cols=16 item_rows=8 item_cols=8 tile_depth=8 groups_per_unit=2

# An item has at most 256 registers of 32 bits. With the default settings, these kernels spill.
target amd/gpu
estimated from the compiler's spills; compiled, not run
lu_panel           float,double,complex_float  any  group_size=256 strip_bytes=192
lu_panel           complex_double              any  group_size=256 strip_bytes=256
qr_panel           complex_float               any  group_size=128 panel_cols=16 block_cols=256 groups_per_unit=2
qr_panel           complex_double              any  group_size=128 panel_cols=8 block_cols=256 groups_per_unit=2
reduction_panel    complex_double              any  group_size=256 tile_cols=32 panel_cols=16 block_cols=256
substitution       complex_double              any  group_size=256 step_rows=4
symmetric_product  complex_float               any  group_size=64 pass_cols=16
symmetric_product  complex_double              any  group_size=64 pass_cols=8

kiln-profiles 1

# A unit has 64K registers and an item up to 255, so two groups of 256 items fit with 8 x 8 floats an item.
target nvidia/gpu/maxwell
target nvidia/gpu/pascal
target nvidia/gpu/volta
target nvidia/gpu/turing
target nvidia/gpu/ampere
target nvidia/gpu/ada
target nvidia/gpu/blackwell
estimated from the size of the register file
products  float  large  family=tiled vector_width=4 group_rows=16 group_cols=16 item_rows=8 item_cols=8 tile_depth=8 groups_per_unit=2

target nvidia/gpu/hopper
estimated from the size of the register file
products  float  large  family=tiled vector_width=4 group_rows=16 group_cols=8 item_rows=8 item_cols=16 tile_depth=16 groups_per_unit=2 resident_groups=2
matrix_vector_n   64bit  any  vector_width=2 group_size=1024 group_lanes=32 item_lines=4 groups_per_unit=1
scalar_reduction  64bit  any  vector_width=2 group_size=1024 group_lanes=1024 item_vectors=4 groups_per_unit=2
matrix_unit_product  float,complex_float    large,skinny,deep  family=warpgroup tile_cols=128 tile_depth=64 stages=3
matrix_unit_product  half                   large,skinny,deep  family=warpgroup tile_cols=256 tile_depth=64 stages=4
matrix_unit_product  double,complex_double  large,skinny,deep  family=warpgroup tile_cols=128 tile_depth=32 stages=3
